package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;

@SpringBootTest(properties = "spring.sql.init.mode=always")
class ApplicationTest {
    @Autowired
    JobQueue jobs;

    @Autowired
    PlatformTransactionManager manager;

    @Autowired
    JdbcClient jdbc;

    @Autowired
    Application.Orders orders;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) throws IOException {
        if (System.getProperty("spring.datasource.url") == null) {
            String url = EmbeddedPostgres.start().getJdbcUrl("postgres", "postgres");
            properties.add("spring.datasource.url", () -> url);
        }
    }

    @Test
    void aJobArrivesWholeAndItsWritesCommitOnce() {
        Application.Address address = new Application.Address();
        address.getLines().add("1 Main Street");
        address.setVerified(true);
        Application.Order order = Application.Order.builder()
                .isGift(true)
                .item("seeds")
                .address(address)
                .build();

        long id = jobs.publish("order.placed", order).get("orders");

        await().atMost(Duration.ofMinutes(1))
                .until(() -> jobs.find(id).orElseThrow().status() == JobStatus.DONE);
        assertThat(orders.arrived).containsExactly(order);
        assertThat(jdbc.sql("select text from entry").query(String.class).list())
                .containsExactlyInAnyOrder("repository 2", "jOOQ 2", "MyBatis 2");
    }

    @Test
    void theTransactionManagerAndItsSavepointsAreTheApplicationsOwn() {
        TransactionTemplate nested = new TransactionTemplate(manager);
        nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);

        new TransactionTemplate(manager).executeWithoutResult(outer -> {
            jobs.enqueue("unheard", "kept");
            nested.executeWithoutResult(inner -> {
                jobs.enqueue("unheard", "undone");
                inner.setRollbackOnly();
            });
        });

        assertThat(manager).isInstanceOf(JdbcTransactionManager.class);
        assertThat(ClassUtils.isPresent("org.springframework.orm.jpa.JpaTransactionManager", null))
                .isFalse();
        assertThat(jdbc.sql("select payload from rowcall_job where queue = 'unheard'")
                        .query(String.class)
                        .list())
                .containsExactly("\"kept\"");
    }
}
