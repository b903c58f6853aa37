package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobFilter;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.OnEachDatabase;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.springframework.util.Assert;

/** Groups, topics and stored schedules. */
class FanOutTest extends SteppedTest {
    @Test
    void aTopicMayHaveDotsThoughAQueueMayNot() {
        jobs.subscribe("order.placed", queue);

        assertThat(jobs.publish("order.placed", 1)).containsOnlyKeys(queue);
        assertThat(jobs.unsubscribe("order.placed", queue)).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> jobs.subscribe("order.placed", "a.queue"));
    }

    private final Queue<GroupInfo> followUps = new ConcurrentLinkedQueue<>();

    @OnEachDatabase
    void theFollowUpRunsOnceWhenTheLastJobEndsAndIsToldHowManyFailed() {
        listenToFollowUps();
        listenEverywhere(TRANSACTIONAL.withMaxAttempts(1), (number, job) -> {
            Assert.state(number % 20 != 1, "A planned failure");
            if (number == 0) {
                gate.pass();
            }
        });
        long group = jobs.enqueueGroup(queue, numbers(60), PLAIN.withFollowUp(queue + "-then", "album"));

        until(() -> assertThat(jobs.findGroup(group).orElseThrow())
                .extracting(
                        GroupInfo::total,
                        GroupInfo::done,
                        GroupInfo::failed,
                        GroupInfo::unfinished,
                        GroupInfo::finishedAt)
                .containsExactly(60L, 56L, 3L, 1L, Optional.empty()));
        long followUp = jobs.findGroup(group).orElseThrow().followUpId().orElseThrow();
        assertThat(jobs.purge(queue, JobStatus.FAILED, Duration.ZERO)).isZero();
        assertThat(jobs.purge(queue, JobStatus.DONE, Duration.ZERO)).isEqualTo(56);
        assertThat(jobs.cancel(followUp) && jobs.retry(followUp)).isTrue();
        assertThat(app.job(followUp).status()).isEqualTo(JobStatus.WAITING);
        gate.open();

        until(followUp, JobStatus.DONE);
        assertThat(followUps)
                .extracting(GroupInfo::id, GroupInfo::done, GroupInfo::failed)
                .containsExactly(tuple(group, 57L, 3L));
    }

    @OnEachDatabase
    void cancellingItsLastJobFinishesAGroup() {
        long group = jobs.enqueueGroup(queue, List.of(1), PLAIN);

        jobs.cancel(database.number("select id from rowcall_job where group_id = ?", group));

        until(() -> assertThat(jobs.findGroup(group).orElseThrow().finishedAt()).isPresent());
        assertThat(jobs.findGroup(group).orElseThrow().cancelled()).isOne();
    }

    @OnEachDatabase
    void eachSubscriberGetsItsOwnJobAlsoWhileItIsDown() {
        String down = queue + "-down";
        assertThat(jobs.publish(queue, 0)).isEmpty();
        assertThat(jobs.subscribe(queue, queue) && worker().jobs().subscribe(queue, down))
                .isTrue();
        assertThat(jobs.subscribe(queue, down)).isFalse();
        listen((number, job) -> Assert.state(job.attempt() > 1, "A planned failure"));

        app.transactions().executeWithoutResult(transaction -> {
            jobs.publish(queue, 1);
            transaction.setRollbackOnly();
        });
        Map<String, Long> ids = jobs.publish(queue, 2);
        assertThat(jobs.unsubscribe(queue, down)).isTrue();

        assertThat(jobs.publish(queue, 3)).containsOnlyKeys(queue);
        assertThat(until(ids.get(queue), JobStatus.DONE).attempts()).isEqualTo(2);
        app.listeners().register(down, Integer.class, (number, job) -> ran.add(number));
        assertThat(until(ids.get(down), JobStatus.DONE).attempts()).isOne();
        assertThat(ran).containsExactly(2);
    }

    @Test
    void aScheduleGivesOneJobPerTickUntilItIsRemoved() {
        listenEverywhere(DEFAULTS, (number, job) -> ran.add(number));

        nodes.forEach(node -> node.jobs().schedule(queue, "* * * * * *", ZoneId.of("Europe/Berlin"), queue, 7));
        advance(Duration.ofMillis(3_500));
        assertThat(ran).containsExactly(7, 7, 7);

        assertThat(jobs.unschedule(queue)).isTrue();
        assertThat(database.number("select count(*) - count(distinct run_at) from rowcall_job where queue = ?", queue))
                .isZero();
        assertThat(jobs.unschedule(queue)).isFalse();
    }

    @OnEachDatabase
    void missedTicksBecomeOneJobAndATickIsSkippedWhileThatIsUnfinished() {
        Runnable put = () -> jobs.schedule(queue, "@yearly", ZoneOffset.UTC, queue, 7, PLAIN.withPriority(3));
        put.run();
        for (int outage = 0; outage < 2; outage++) {
            app.jdbc()
                    .update(
                            "update rowcall_schedule set next_run_at = ? where name = ?",
                            database.time(Instant.parse("2020-01-01T00:00:00Z")),
                            queue);

            put.run();

            until(() -> assertThat(database.number(
                            "select count(*) from rowcall_schedule where name = ? and next_run_at > ?",
                            queue,
                            database.time(now())))
                    .isOne());
            assertThat(database.texts("select priority from rowcall_job where queue = ?", queue))
                    .containsExactly("3");
        }
    }

    private void listenToFollowUps() {
        nodes.forEach(node -> node.listeners()
                .register(
                        queue + "-then",
                        String.class,
                        (text, job) -> followUps.add(job.finishedGroup().orElseThrow())));
    }

    @OnEachDatabase
    void aGroupsJobsCanBeListedAndCancelled() {
        listen((number, job) -> Assert.state(number != 1, "Planned"));
        long group = jobs.enqueueGroup(queue, numbers(3), PLAIN.withFollowUp(queue + "-summary", 0));
        long outside = jobs.enqueue(queue, 1);
        JobFilter members = JobFilter.all().withGroup(group);
        untilCount(JobStatus.DONE, 2);

        admin.cancelAll(members);

        until(() ->
                assertThat(jobs.findGroup(group).flatMap(GroupInfo::finishedAt)).isPresent());
        assertThat(admin.search(members, 10).jobs()).hasSize(3);
        assertThat(admin.search(members.withStatus(JobStatus.CANCELLED), 10).jobs())
                .extracting(job -> app.job(job.id()).payload())
                .containsExactly("1");
        assertThat(app.job(outside).status()).isNotEqualTo(JobStatus.CANCELLED);
    }
}
