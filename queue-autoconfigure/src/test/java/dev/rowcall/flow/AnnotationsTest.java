package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobContext;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.NewsletterDelivery;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.Test;

/** Flow control through the annotation, properties and SQL, and what is refused. */
class AnnotationsTest extends DatabaseTest {

    static class Listeners {

        final Queue<Object> seen = new ConcurrentLinkedQueue<>();

        @QueueListener(value = "lists", topics = "${topic:numbers}")
        void oneList(List<Integer> payload) {
            seen.add(payload);
        }

        @QueueListener(
                value = "batches",
                jobsPerCall = "5",
                topics = "numbers",
                rateLimit = "1000/s",
                globalConcurrency = "5")
        void manyLists(List<List<Integer>> payloads) {
            seen.add(payloads);
        }
    }

    static class Clock {

        final Queue<Instant> ticks = new ConcurrentLinkedQueue<>();

        @QueueListener(value = "clock", cron = "${cron:* * * * * *}", zone = "Asia/Kathmandu")
        void tick(Instant tick, JobContext job) {
            ticks.add(tick);
        }

        @QueueListener(value = "nightly", cron = "@daily")
        void nightly() {}
    }

    static class BatchOfOne {
        @QueueListener(value = "work", jobsPerCall = "5")
        void run(Integer number) {}
    }

    static class HugeBatch {
        @QueueListener(value = "work", jobsPerCall = "5000")
        void run(List<Integer> numbers) {}
    }

    static class CronWithPayload {
        @QueueListener(value = "work", cron = "@daily")
        void run(Integer number) {}
    }

    static class BadZone {
        @QueueListener(value = "work", cron = "@daily", zone = "Berlin")
        void run() {}
    }

    static class BadRate {
        @QueueListener(value = "work", rateLimit = "0/s")
        void run(Integer number) {}
    }

    static class BatchOfMails {
        @QueueListener(value = "newsletter", jobsPerCall = "5")
        void run(List<NewsletterDelivery> mails) {}
    }

    @Test
    void aListIsOnePayloadUnlessTheListenerAsksForBatches() {
        App app = start(LeanApplication.class, Listeners.class);

        assertThat(app.jobs().publish("numbers", List.of(1, 2))).containsOnlyKeys("lists", "batches");

        eventually(() -> assertThat(app.bean(Listeners.class).seen)
                .containsExactlyInAnyOrder(List.of(1, 2), List.of(List.of(1, 2))));
    }

    @Test
    void anAnnotatedScheduleFiresOncePerTickAndStopsWhenNoNodeHasIt() {
        Clock ticking = new Clock();
        List<App> old =
                List.of(startStepped(LeanApplication.class, ticking), startStepped(LeanApplication.class, ticking));
        App changed = startStepped(LeanApplication.class, ticking, "cron=-");
        clock.until(() -> assertThat(ticking.ticks).hasSize(3));
        assertThat(changed.jobs().unschedule("clock"))
                .as("not the annotation's")
                .isFalse();

        old.forEach(App::close);
        long enqueued = database.number("select count(*) from rowcall_job where queue = 'clock'");
        changed.jobs().schedule("wakes-the-scheduler", "* * * * * *", ZoneOffset.UTC, "other", 1);

        clock.advance(Duration.ofSeconds(11));

        assertThat(database.number("select count(*) from rowcall_job where queue = 'clock'"))
                .isEqualTo(enqueued);
        assertThat(ticking.ticks).doesNotHaveDuplicates().allMatch(tick -> tick.getNano() == 0);
    }

    @Test
    void pagesOfSchedulesThatFallDueTogetherFireOnceEachAroundABrokenOne() {
        start(LeanApplication.class);
        JobQueue jobs = start(LeanApplication.class).jobs();
        database.jdbc().update("""
                insert into rowcall_schedule (name, queue, recurrence, time_zone, next_run_at, annotated, priority, payload)
                select 'report-' || n, 'reports', '@yearly', case n when 700 then 'Mars/Olympus' else 'UTC' end, '2020-01-01Z', false, 0, n::text
                from generate_series(1, 1201) n""");

        jobs.schedule("wakes-the-task", "@yearly", ZoneOffset.UTC, "other", 1);

        eventually(() -> assertThat(database.texts("select name from rowcall_schedule where next_run_at < now()"))
                .containsExactly("report-700"));
        assertThat(database.texts("select payload from rowcall_job where queue = 'reports'"))
                .hasSize(1_200)
                .doesNotHaveDuplicates();
    }

    @Test
    void aScheduleThatCannotFireHoldsUpNoOther() {
        JobQueue jobs = start(LeanApplication.class).jobs();
        jobs.schedule("broken", "@yearly", ZoneOffset.UTC, "work", 1);
        database.jdbc().update("update rowcall_schedule set time_zone = 'Mars/Olympus', next_run_at = '2020-01-01'");

        jobs.schedule("sound", "* * * * * *", ZoneOffset.UTC, "work", 2);

        eventually(() ->
                assertThat(database.texts("select payload from rowcall_job")).containsExactly("2"));
    }

    @Test
    void aBadListenerStopsStartUpByName() {
        Map.of(
                        BatchOfOne.class, "must take a List",
                        HugeBatch.class, "batch-size",
                        CronWithPayload.class, "With cron",
                        BadZone.class, "zone, 'Berlin'",
                        BadRate.class, "rate-limit is '0/s'",
                        BatchOfMails.class, "no batch listener")
                .forEach((type, reason) ->
                        assertThat(startUpFailure(LeanApplication.class, type)).contains(type.getSimpleName(), reason));
    }

    @Test
    void aBadCallIsRefusedByNameAndStoresNothing() {
        JobQueue jobs = start(LeanApplication.class).jobs();
        JobOptions plain = JobOptions.defaults();

        Map.<String, ThrowableAssert.ThrowingCallable>of(
                        "follow-up", () -> jobs.enqueue("work", 1, plain.withFollowUp("next", 1)),
                        "unique key", () -> jobs.enqueueGroup("work", List.of(1), plain.withUniqueKey("k")),
                        "queue name", () -> jobs.enqueueGroup("work", List.of(1), plain.withFollowUp("Next", 1)),
                        "order key", () -> plain.withOrderKey("x".repeat(201)),
                        "NUL", () -> plain.withUniqueKey("a\0b"),
                        "no delay",
                                () -> jobs.schedule(
                                        "daily",
                                        "@daily",
                                        ZoneOffset.UTC,
                                        "work",
                                        1,
                                        plain.withDelay(Duration.ofHours(1))),
                        "topic name", () -> jobs.publish("Order Placed", 1),
                        "takes recipients", () -> jobs.subscribe("orders", "newsletter"))
                .forEach((reason, call) ->
                        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(reason));
        assertThat(database.number("select count(*) from rowcall_job")).isZero();
    }

    @Test
    void sqlTakesTheKeysToo() {
        App app = start(LeanApplication.class);
        String enqueue = "select rowcall_enqueue('work', ?::text, unique_key => ?, order_key => 'k')";
        long first = database.number(enqueue, "1", "a");

        assertThat(database.number(enqueue, "2", "a")).isEqualTo(first);
        long second = database.number(enqueue, "3", "b");
        assertThat(app.job(second).status()).isEqualTo(JobStatus.WAITING);
        Queue<Integer> ran = new ConcurrentLinkedQueue<>();
        Rows.JOBS.listen(app, (number, job) -> ran.add(number));
        eventually(() -> assertThat(ran).containsExactly(1, 3));
    }

    @Test
    void withNoRetentionAGroupStillCountsItsJobsAndThenLeavesNothingBehind() {
        App app = start(LeanApplication.class, "rowcall.retention=0");
        Queue<Long> done = new ConcurrentLinkedQueue<>();
        Rows.JOBS.listen(app, (number, job) -> {
            job.reportProgress(50, "");
            job.finishedGroup().map(GroupInfo::done).ifPresent(done::add);
        });

        app.jobs()
                .enqueueGroup(
                        "work",
                        numbers(20),
                        JobOptions.defaults().withOrderKey("k").withFollowUp("work", 0));

        eventually(() -> assertThat(done).containsExactly(20L));
        app.context().stop();
        app.context().start();
        eventually(() -> assertThat(Stream.of("job", "group", "order_key", "progress")
                        .map(table -> database.number("select count(*) from rowcall_" + table)))
                .containsOnly(0L));
    }

    static class WithTopics {
        @QueueListener(
                value = "loyalty",
                topics = {"order.placed", "order.paid", "order.shipped"})
        void on(int number) {}
    }

    static class WithFewerTopics {
        @QueueListener(value = "loyalty", topics = "order.paid")
        void on(int number) {}
    }

    @Test
    void aTopicThatIsRemovedFromAListenerGivesItNoMoreJobsUnlessACallHasSubscribedToo() {
        startStepped(LeanApplication.class, WithTopics.class).jobs().subscribe("order.shipped", "loyalty");

        JobQueue jobs =
                startStepped(LeanApplication.class, WithFewerTopics.class).jobs();

        assertThat(Stream.of("order.placed", "order.paid", "order.shipped")
                        .map(topic -> jobs.publish(topic, 1).size()))
                .containsExactly(0, 1, 1);
    }
}
