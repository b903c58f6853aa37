package dev.rowcall.release;

import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.RetryAfterException;
import dev.rowcall.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The workflows of the second release. Each has its payload as its unique key. */
class WorkflowProgram extends Program {

    record Hold(String shelf) {}

    @QueueListener(value = "flows", concurrency = "20")
    String run(String what, Workflow flow) {
        Hold hold = flow.transactionalStep("reserve", Hold.class, () -> new Hold(note(what, "reserved")));
        if (!what.equals("fails at a step")) {
            flow.onFailure("release", () -> release(what));
        }
        return hold.shelf() + ", " + middle(what, flow);
    }

    @QueueListener("parcels")
    String ship(String what) {
        return note(what, "shipped");
    }

    @Override
    void fill() {
        await(start("succeeds"), JobStatus.DONE);
        await(start("fails at a step"), JobStatus.FAILED);
        await(start("is undone"), JobStatus.FAILED);
        await(start("fails in its undoing"), JobStatus.FAILED);
        await(start("retries a step"), job -> job.lastError().isPresent());
        Stream.of("waits", "is signalled", "is cancelled", "sleeps", "has a child", "is cancelled with its child")
                .forEach(what -> await(start(what), job -> job.waitingFor().isPresent()));
        long early = start("has an early signal");
        await(early, job -> job.waitingFor().isPresent());
        jobs.signal(early, "paid", "early");
        long cancelled = start("was cancelled");
        await(cancelled, job -> job.waitingFor().isPresent());
        jobs.cancel(cancelled);
        await(cancelled, JobStatus.CANCELLED);
        start("hangs in a step");
        start("hangs in its undoing");
        await(() -> done.containsAll(List.of("hangs in a step", "hangs in its undoing")));
    }

    @Override
    void leaveLooseEnds() {
        jobs.signal("flows", "is signalled", "paid", "unseen");
        jobs.cancel(start("is cancelled"));
        jobs.cancel(start("is cancelled with its child"));
    }

    private String middle(String what, Workflow flow) {
        return switch (what) {
            case "succeeds" -> flow.enqueue("ship", "parcels", what).await(String.class);
            case "has a child", "is cancelled with its child" ->
                flow.enqueue("ship", "parcels", what, PLAIN.withDelay(HOUR)).await(String.class);
            case "fails at a step", "retries a step", "hangs in a step" ->
                flow.step("charge", String.class, () -> charge(what, flow));
            case "is undone", "fails in its undoing", "hangs in its undoing" -> {
                NonRetryableException planned = new NonRetryableException("Planned");
                planned.setStackTrace(new StackTraceElement[0]);
                throw planned;
            }
            case "sleeps", "has an early signal" -> {
                flow.sleep("rest", HOUR);
                yield flow.awaitSignal("paid", String.class, Duration.ofMillis(1))
                        .orElse("unpaid");
            }
            default ->
                flow.awaitSignal("paid", String.class, Duration.ofDays(30)).orElseThrow();
        };
    }

    private String charge(String what, Workflow flow) throws InterruptedException {
        if (what.startsWith("hangs")) {
            hangWhileFilling(what);
        }
        failWhileFilling(
                what.startsWith("fails") ? new NonRetryableException("Declined") : new RetryAfterException(HOUR));
        return note(what, "charged as " + flow.idempotencyKey());
    }

    private void release(String what) throws InterruptedException {
        if (what.equals("hangs in its undoing")) {
            hangWhileFilling(what);
        } else if (what.equals("fails in its undoing")) {
            failWhileFilling(new NonRetryableException("The shelf is gone"));
        }
        note(what, "released");
    }

    private long start(String what) {
        return jobs.enqueue("flows", what, PLAIN.withUniqueKey(what));
    }

    private String note(String what, String event) {
        done.add(what + ": " + event);
        return event;
    }
}
