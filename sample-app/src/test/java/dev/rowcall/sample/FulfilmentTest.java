package dev.rowcall.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;

@DataJpaTest
@AutoConfigureRowcall
@Import({Fulfilment.class, Invoices.class})
class FulfilmentTest {

    private static final Fulfilment.Order TEAPOT = new Fulfilment.Order("a teapot", Duration.ofDays(2));

    @Autowired
    JobQueue jobs;

    @Autowired
    TestJobQueue queue;

    @Test
    void aPaidOrderIsShipped() {
        long id = jobs.enqueue(Fulfilment.QUEUE, TEAPOT);
        queue.runDue();

        jobs.signal(id, Fulfilment.PAID, new Fulfilment.Payment("card"));
        queue.runAll();

        assertThat(jobs.awaitResult(id, Fulfilment.Receipt.class, Duration.ZERO)
                        .orElseThrow()
                        .label())
                .endsWith("with a teapot");
    }

    @Test
    void anOrderThatIsNotPaidInTwoDaysIsReleased() {
        long id = jobs.enqueue(Fulfilment.QUEUE, TEAPOT);
        queue.runDue();

        queue.advance(Duration.ofDays(2));
        queue.runDue();

        JobInfo order = jobs.find(id).orElseThrow();
        assertThat(order.status()).isEqualTo(JobStatus.FAILED);
        assertThat(order.steps())
                .extracting(step -> step.name() + " " + step.state())
                .containsExactly("reserve DONE", "release DONE", "paid TIMED_OUT");
    }
}
