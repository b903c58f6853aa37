package dev.rowcall.sample;

import dev.rowcall.ChildJob;
import dev.rowcall.JobContext;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueSignalListener;
import dev.rowcall.Signal;
import dev.rowcall.UntakenSignal;
import dev.rowcall.Workflow;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** A workflow: it reserves stock, waits for the payment or a cancellation, and has the order shipped and invoiced. */
@Component
class Fulfilment {

    static final String QUEUE = "fulfilment";
    static final String PAID = "paid";
    static final String CANCELLED = "cancelled";

    private static final Logger log = LoggerFactory.getLogger(Fulfilment.class);

    record Order(String item, Duration timeToPay) {}

    record Payment(String card) {}

    record Receipt(String code, String label) {}

    @QueueListener(QUEUE)
    Receipt fulfil(Order order, Workflow flow) {
        flow.step("reserve", () -> log.info("Reserved {}", order.item()));
        flow.onFailure("release", () -> log.info("Released {}", order.item()));
        Signal answer = flow.awaitAnySignal(PAID, order.timeToPay(), PAID, CANCELLED)
                .orElseThrow(() -> new NonRetryableException("The order was not paid in time"));
        if (answer.name().equals(CANCELLED)) {
            flow.publishState("The customer has cancelled it.");
            throw new NonRetryableException("The customer has cancelled the order");
        }
        Payment payment = answer.payload(Payment.class);
        String code = flow.step("capture", String.class, () -> payment.card() + "/" + flow.idempotencyKey());
        flow.sleep("cool-off", Duration.ofSeconds(3));
        ChildJob label = flow.enqueue("ship", "shipping", order);
        ChildJob invoice = flow.enqueue(
                "invoice", Invoices.QUEUE, new Invoices.Invoice((int) flow.job().id(), false));
        invoice.await();
        return new Receipt(code, label.await(String.class));
    }

    @QueueSignalListener(queue = QUEUE, signal = PAID)
    void refund(Payment payment, UntakenSignal signal) {
        log.info("Refunded {} for order {}", payment.card(), signal.jobId());
    }

    @QueueListener("shipping")
    String ship(Order order, JobContext job) {
        return "Parcel " + job.id() + " with " + order.item();
    }
}
