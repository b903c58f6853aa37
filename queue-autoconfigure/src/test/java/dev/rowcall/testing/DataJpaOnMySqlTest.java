package dev.rowcall.testing;

import dev.rowcall.harness.Product;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@DataJpaTest(showSql = false, properties = "spring.test.database.replace=none")
@ContextConfiguration(classes = TestKitTest.Application.class)
@AutoConfigureRowcall
@DirtiesContext
@Tag("slow")
class DataJpaOnMySqlTest extends TestKitTest {
    @BeforeAll
    static void skipUnlessInstalled() {
        Product.MYSQL.sharedServer();
    }

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) {
        use(Product.MYSQL, properties);
    }
}
