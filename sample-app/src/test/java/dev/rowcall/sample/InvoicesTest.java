package dev.rowcall.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;

@DataJpaTest
@AutoConfigureRowcall
@Import({Invoices.class, JobPages.class, OncePerForm.class})
class InvoicesTest {
    @Autowired
    JobPages pages;

    @Autowired
    TestJobQueue queue;

    @Test
    void anInvoiceThatFailsAtFirstIsRenderedOnTheSecondAttempt() throws IOException {
        pages.enqueue("7", true, null);
        assertThat(queue.payloads(Invoices.QUEUE, Invoices.Invoice.class))
                .containsExactly(new Invoices.Invoice(7, true));

        assertThat(queue.runAll()).isEqualTo(2);

        assertThat(queue.jobs(Invoices.QUEUE)).extracting(JobInfo::status).containsExactly(JobStatus.DONE);
    }
}
