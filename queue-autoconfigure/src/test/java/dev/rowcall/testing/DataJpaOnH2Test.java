package dev.rowcall.testing;

import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;

@DataJpaTest(showSql = false)
@ContextConfiguration(classes = TestKitTest.Application.class)
@AutoConfigureRowcall
@DirtiesContext
class DataJpaOnH2Test extends TestKitTest {}
