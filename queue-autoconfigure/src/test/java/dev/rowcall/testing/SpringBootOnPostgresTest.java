package dev.rowcall.testing;

import dev.rowcall.harness.Product;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(classes = TestKitTest.Application.class, properties = "spring.main.web-application-type=none")
@AutoConfigureRowcall
@DirtiesContext
class SpringBootOnPostgresTest extends TestKitTest {
    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) {
        use(Product.POSTGRESQL, properties);
    }
}
