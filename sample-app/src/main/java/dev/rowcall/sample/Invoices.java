package dev.rowcall.sample;

import dev.rowcall.JobContext;
import dev.rowcall.QueueListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** An ordinary job: any node renders the invoice, and tries again if that fails. */
@Component
class Invoices {

    static final String QUEUE = "invoices";

    private static final Logger log = LoggerFactory.getLogger(Invoices.class);

    record Invoice(int number, boolean failFirst) {}

    @QueueListener(value = QUEUE, concurrency = "4", maxAttempts = "5", timeout = "1m")
    void render(Invoice invoice, JobContext job) {
        if (invoice.failFirst() && job.attempt() == 1) {
            throw new IllegalStateException("The printer is out of paper");
        }
        log.info("Rendered invoice {} on attempt {}", invoice.number(), job.attempt());
    }

    @QueueListener(value = "reminders", cron = "0 0 8 * * MON-FRI", zone = "Europe/Berlin")
    void remind() {
        log.info("Reminded customers of their open invoices");
    }
}
