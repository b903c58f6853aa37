package dev.rowcall.release;

import dev.rowcall.JobContext;
import dev.rowcall.JobStatus;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.UniqueScope;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** The jobs and flow control of the first release. */
class FirstProgram extends Program {

    static final Order ORDER =
            new Order("Köln 🎄 'a' \\", new BigDecimal("19.90"), Instant.parse("2027-03-01T00:30:00Z"));

    record Order(String customer, BigDecimal amount, Instant due) {}

    /** The payload's first word says how it misbehaves. */
    @QueueListener(value = "work", topics = "order-placed", concurrency = "20")
    void work(String what, JobContext job) throws InterruptedException {
        switch (what.split(" ")[0]) {
            case "hangs" -> {
                job.reportProgress(40, "Page 4");
                hangWhileFilling(what);
            }
            case "fails" -> failWhileFilling(new NonRetryableException("Planned"));
            case "retries" -> failWhileFilling(new IllegalStateException("Planned"));
            case "snoozes" -> {
                if (filling) {
                    job.snooze(HOUR);
                }
            }
            default -> {}
        }
        done.add(what + job.finishedGroup().map(group -> " of " + group.done()).orElse(""));
    }

    @QueueListener(value = "orders", transactional = true, globalConcurrency = "2")
    void post(Order order, JobContext job) {
        done.add("posted " + order.equals(ORDER) + " for " + job.headers().get("tenant"));
    }

    @QueueListener(value = "rated", rateLimit = "1/h")
    void rated(String what) {
        done.add(what);
    }

    @QueueListener(value = "batches", jobsPerCall = "10")
    void batch(List<String> all) {
        done.addAll(all);
    }

    @QueueListener(value = "nightly", cron = "0 0 3 * * *", zone = "Europe/Berlin")
    void nightly() {
        done.add("nightly");
    }

    @Override
    void fill() {
        await(jobs.enqueue("work", "succeeds"), JobStatus.DONE);
        await(jobs.enqueue("work", "fails"), JobStatus.FAILED);
        await(jobs.enqueue("work", "retries"), job -> job.lastError().isPresent());
        await(
                jobs.enqueue("work", "snoozes"),
                job -> job.runAt().isAfter(job.enqueuedAt().plusSeconds(60)));
        hang(jobs.enqueue("work", "hangs"));
        hang(jobs.enqueue("work", "hangs until it is cancelled", PLAIN.withUniqueKey("doomed")));
        jobs.cancel(jobs.enqueue("work", "cancelled", PLAIN.withDelay(HOUR)));
        jobs.enqueue("orders", ORDER, PLAIN.withDelay(HOUR).withPriority(-3).withHeader("tenant", "t1"));
        await(jobs.enqueueAll("rated", List.of("rated 1", "rated 2")).get(0), JobStatus.DONE);
        jobs.pause("batches");
        jobs.enqueueAll("batches", List.of("paused 1", "paused 2"));
        jobs.schedule(
                "renewal", "0 0 4 * * *", ZoneId.of("Asia/Kathmandu"), "work", "scheduled", PLAIN.withPriority(2));
        jobs.subscribe("order-placed", "rated");
        fillKeysAndGroups();
    }

    @Override
    void leaveLooseEnds() {
        jobs.cancel(jobs.enqueue("work", "is absorbed", PLAIN.withUniqueKey("doomed")));
        jobs.cancel(jobs.enqueueAll("work", List.of("cancelled first", "after a cancel"), PLAIN.withOrderKey("c"))
                .get(0));
        jobs.enqueue("work", "unseen");
    }

    private void fillKeysAndGroups() {
        jobs.enqueue(
                "work",
                "unstarted",
                PLAIN.withUniqueKey("unstarted", UniqueScope.UNSTARTED).withDelay(HOUR));
        hang(jobs.enqueueAll("work", List.of("hangs in line", "second", "third"), PLAIN.withOrderKey("a"))
                .get(0));
        long failing = jobs.enqueue("work", "fails in line", PLAIN.withOrderKey("b"));
        jobs.enqueue("work", "after a failure", PLAIN.withOrderKey("b").withDelay(HOUR));
        await(failing, JobStatus.FAILED);
        long open = jobs.enqueueGroup(
                "work",
                List.of("member", "fails in a group", "hangs in a group"),
                PLAIN.withFollowUp("work", "follow-up"));
        long over = jobs.enqueueGroup("work", List.of("only member"), PLAIN.withFollowUp("work", "early follow-up"));
        await(() -> jobs.findGroup(open).orElseThrow().unfinished() == 1 && done.contains("hangs in a group"));
        await(jobs.findGroup(over).orElseThrow().followUpId().orElseThrow(), JobStatus.DONE);
    }

    private void hang(long id) {
        await(id, job -> job.progress().isPresent());
    }
}
