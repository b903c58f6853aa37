package dev.rowcall.testing;

import dev.rowcall.harness.Product;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@DataJpaTest(showSql = false, properties = "spring.test.database.replace=none")
@ContextConfiguration(classes = TestKitTest.Application.class)
@AutoConfigureRowcall
@DirtiesContext
class DataJpaOnPostgresTest extends TestKitTest {
    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) {
        use(Product.POSTGRESQL, properties);
    }
}
