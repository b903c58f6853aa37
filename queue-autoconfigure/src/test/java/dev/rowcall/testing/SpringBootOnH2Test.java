package dev.rowcall.testing;

import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;

@SpringBootTest(
        classes = TestKitTest.Application.class,
        properties = {"spring.datasource.url=jdbc:h2:mem:kit", "spring.main.web-application-type=none"})
@AutoConfigureRowcall
@DirtiesContext
class SpringBootOnH2Test extends TestKitTest {}
