package dev.rowcall.release;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobContext;
import dev.rowcall.JobFilter;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueLimits;
import dev.rowcall.QueueListener;
import dev.rowcall.RetryAfterException;
import dev.rowcall.UniqueScope;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The flow control that the second release has added. */
class SecondProgram extends Program {

    static final ZonedDateTime DUE = ZonedDateTime.parse("2027-03-01T00:30+01:00[Europe/Berlin]");

    record Quote(BigDecimal price, ZonedDateTime due) {}

    @Autowired
    JobAdmin admin;

    @Autowired
    PlatformTransactionManager transactions;

    @Autowired
    JdbcTemplate jdbc;

    @Value("${spring.datasource.url}")
    String url;

    @QueueListener("refreshes")
    void refresh(String what) {
        done.add(what);
    }

    @QueueListener(value = "tenants", topics = "tenant.added", partitionConcurrency = "1")
    void serve(String what, JobContext job) throws InterruptedException {
        if (what.startsWith("hangs")) {
            hangWhileFilling(what);
        } else if (what.startsWith("busy")) {
            failWhileFilling(new RetryAfterException(HOUR));
        }
        done.add(what + job.partition().map(" in "::concat).orElse(""));
    }

    @QueueListener("quotes")
    Quote quote(Quote asked) {
        done.add("quoted " + asked.due().equals(DUE));
        return asked;
    }

    @QueueListener(value = "mailbox", fixedDelay = "1h")
    void fetchMail() {
        done.add("fetched");
    }

    @Override
    void fill() {
        Quote quote = new Quote(new BigDecimal("19.90"), DUE);
        await(jobs.enqueue("quotes", quote), JobStatus.DONE);
        jobs.enqueue("quotes", quote, PLAIN.withDelay(HOUR));
        jobs.enqueueAll("tenants", List.of("debounced 1", "debounced 2"), PLAIN.withDebounce("key", HOUR));
        await(jobs.enqueue("unheard", "expired", PLAIN.withExpiry(Duration.ofMillis(1))), JobStatus.CANCELLED);
        jobs.enqueue("unheard", "expires", PLAIN.withExpiry(HOUR).withUniqueKey("expires"));
        await(jobs.enqueue("tenants", "busy"), job -> job.lastError().isPresent());
        admin.overrideLimits(
                "quotes", QueueLimits.defaults().withGlobalConcurrency(3).withRateLimit("50/s"));
        long bulk = admin.runAllNow(JobFilter.all().withQueue("nothing"));
        await(() -> admin.findBulkAction(bulk).orElseThrow().finishedAt().isPresent());
        fillPartitions();
        fillSchedules();
        haveAJobPassedOver();
    }

    @Override
    void leaveLooseEnds() {
        jobs.enqueueAll("unheard", List.of("in bulk 1", "in bulk 2"), PLAIN.withPartition("bulk"));
        admin.cancelAll(JobFilter.all().withPartition("bulk"));
    }

    @Override
    Stream<?> settings() {
        Stream<String> limits = Stream.of(admin.overriddenLimits("quotes"), admin.overriddenLimits("tenants", "slow"))
                .map(each -> "limits "
                        + List.of(
                                each.rateLimit(),
                                each.globalConcurrency(),
                                each.partitionRateLimit(),
                                each.partitionConcurrency()));
        return Stream.of(
                        admin.schedules("", 100).stream(),
                        admin.bulkActions(100).stream(),
                        limits,
                        Stream.of("partition paused=" + admin.isPaused("tenants", "paused")))
                .flatMap(each -> each);
    }

    private void fillPartitions() {
        admin.pause("tenants", "paused");
        admin.overrideLimits("tenants", "slow", QueueLimits.defaults().withPartitionRateLimit("1/h"));
        jobs.enqueue("tenants", "waits", PLAIN.withPartition("paused"));
        await(
                jobs.enqueueAll("tenants", List.of("rated 1", "rated 2"), PLAIN.withPartition("slow"))
                        .get(0),
                JobStatus.DONE);
        jobs.enqueue("tenants", "hangs", PLAIN.withPartition("Ü"));
        await(() -> done.contains("hangs"));
        jobs.enqueue("tenants", "low", PLAIN.withPartition("Ü").withPriority(-1));
        jobs.enqueue("tenants", "high", PLAIN.withPartition("Ü").withPriority(7));
    }

    private void fillSchedules() {
        jobs.scheduleAtFixedRate("rate", HOUR, "tenants", "at a rate", PLAIN.withPartition("clock"));
        jobs.scheduleWithFixedDelay("delay", HOUR, "tenants", "hangs after a delay", PLAIN);
        jobs.schedule("paused", "0 0 5 * * *", ZoneOffset.UTC, "tenants", "was paused");
        admin.pauseSchedule("paused");
        await(() -> done.containsAll(List.of("at a rate in clock", "hangs after a delay", "fetched")));
        await(() -> admin.count(JobFilter.all().withPartition("clock")).get(JobStatus.DONE) == 1);
        await(() -> admin.count(JobFilter.all().withQueue("mailbox")).get(JobStatus.DONE) == 1);
    }

    /** HSQLDB passes over no locked row. */
    private void haveAJobPassedOver() {
        JobOptions key = PLAIN.withUniqueKey("key", UniqueScope.UNSTARTED);
        jobs.pause("refreshes");
        long held = jobs.enqueue("refreshes", "passed over", key);
        if (url.startsWith("jdbc:hsqldb")) {
            return;
        }
        new TransactionTemplate(transactions).executeWithoutResult(open -> {
            jobs.enqueue("refreshes", "joins it", key);
            CompletableFuture.runAsync(() -> {
                        jobs.resume("refreshes");
                        await(() -> !jdbc.queryForList("select 1 from rowcall_passed_over where job_id = ?", held)
                                .isEmpty());
                        jobs.pause("refreshes");
                        jobs.enqueue("refreshes", "its next run", key);
                    })
                    .join();
        });
    }
}
