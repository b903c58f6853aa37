package dev.rowcall.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;

@SpringBootTest(
        classes = TestKitTest.Application.class,
        properties = {"spring.datasource.url=jdbc:h2:mem:kit", "spring.main.web-application-type=none"})
@AutoConfigureRowcall
@DirtiesContext
class SpringBootOnH2Test extends TestKitTest {
    @Test
    void aSubscriptionRenewsForTenYears() {
        long id = jobs.enqueue("subscriptions", 1);
        long start = System.nanoTime();

        queue.runAll();

        System.out.printf(
                "Ten years of renewals in %s: %d ms%n",
                getClass().getSimpleName(), (System.nanoTime() - start) / 1_000_000);
        assertThat(listeners.seen).hasSize(120);
        assertThat(jobs.state(id, Integer.class)).contains(120);
    }
}
