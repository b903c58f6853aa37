package dev.rowcall.chaos;

import dev.rowcall.JobContext;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.LeanApplication;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** A node of the chaos run. It writes each handler's start and end to a journal that survives the process. */
class ChaosNode {

    static final int ORDER_KEYS = 20;
    static final int FAILS_FOR_GOOD = 97;
    static final int GLOBAL_CONCURRENCY = 4;
    static final int RATE = 100;
    static final int PARTITIONS = 3;
    static final int PARTITION_CONCURRENCY = 2;
    static final int PARTITION_RATE = 30;
    static final int DEBOUNCE_KEYS = 3;
    static final Duration QUIET_TIME = Duration.ofSeconds(1);
    static final Duration EXPIRY = Duration.ofSeconds(1);

    /** What a job does: take so long, and perhaps fail its first attempt. */
    record Task(long number, int millis, boolean failOnce) {}

    private final JdbcTemplate jdbc;
    private final OutputStream journal;

    ChaosNode(JdbcTemplate jdbc, @Value("${chaos.journal}") String journal) throws IOException {
        this.jdbc = jdbc;
        this.journal = new FileOutputStream(journal, true);
    }

    public static void main(String[] arguments) {
        LeanApplication.run(ChaosNode.class, arguments);
    }

    @QueueListener("plain")
    void plain(Task task, JobContext job) throws Exception {
        run(task, job, () -> {});
    }

    @QueueListener(value = "ledger", transactional = true, concurrency = "4")
    void ledger(Task task, JobContext job) throws Exception {
        run(task, job, () -> jdbc.update("insert into ledger values (?)", task.number()));
    }

    @QueueListener("ordered")
    void ordered(Task task, JobContext job) throws Exception {
        if (task.number() % FAILS_FOR_GOOD == 0
                && jdbc.queryForList("select 1 from mended where job = ?", job.id())
                        .isEmpty()) {
            throw new NonRetryableException("It fails until an operator has seen to it");
        }
        plain(task, job);
    }

    @QueueListener(value = "limited", globalConcurrency = "" + GLOBAL_CONCURRENCY)
    void limited(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener(value = "rated", rateLimit = RATE + "/s")
    void rated(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener(value = "tenants", partitionConcurrency = "" + PARTITION_CONCURRENCY)
    void tenants(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener(value = "rated-tenants", partitionRateLimit = PARTITION_RATE + "/s")
    void ratedTenants(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    /** One at a time, so that the order of the starts is that of the turns. */
    @QueueListener(value = "fair", globalConcurrency = "1")
    void fair(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener("debounced")
    void debounced(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener(value = "expiring", concurrency = "1")
    void expiring(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener("grouped")
    void grouped(Task task, JobContext job) throws Exception {
        plain(task, job);
    }

    @QueueListener(value = "follow-up", transactional = true, concurrency = "1")
    void followUp(int first, JobContext job) {
        jdbc.update(
                "insert into follow_ups values (?, ?, ?)",
                first,
                job.finishedGroup().orElseThrow().done(),
                System.currentTimeMillis());
    }

    private void run(Task task, JobContext job, Runnable work) throws Exception {
        long start = System.currentTimeMillis();
        write(task.number() + " " + start);
        boolean planned = false;
        try {
            work.run();
            if (task.millis() > 0) {
                Thread.sleep(task.millis());
            }
            planned = task.failOnce() && job.attempt() == 1;
            Assert.state(!planned, "A planned failure");
        } finally {
            write(task.number() + " " + start + " " + System.currentTimeMillis() + " " + planned);
        }
    }

    /** One unbuffered append, which a SIGKILL can neither tear nor lose. */
    private void write(String line) throws IOException {
        journal.write((line + "\n").getBytes(StandardCharsets.US_ASCII));
    }
}
