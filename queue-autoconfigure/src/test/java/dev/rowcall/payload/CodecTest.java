package dev.rowcall.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobContext;
import dev.rowcall.JobFailure;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.NonRetryableException;
import dev.rowcall.PayloadCodec;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueFailureListener;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueSignalListener;
import dev.rowcall.StepInfo;
import dev.rowcall.UntakenSignal;
import dev.rowcall.Workflow;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Manual;
import dev.rowcall.harness.Tables;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.util.Assert;

/** With the manual's codec, behind a key service that can go down. */
class CodecTest extends DatabaseTest {
    private static final String SECRET = "ann@example.com";
    private static final String[] KEYS = {
        "shop.passwords.a=first", "shop.passwords.b=second", "shop.hex-salt=5c0744940b5c369b"
    };
    private static Class<?> example;

    private final AtomicBoolean down = new AtomicBoolean();

    static class Listeners {
        final Queue<String> seen = new ConcurrentLinkedQueue<>();
        Runnable meanwhile = () -> {};

        @QueueListener(value = "echo", maxAttempts = "1")
        String echo(String text, JobContext job) {
            job.checkpoint(text);
            meanwhile.run();
            return job.lastCheckpoint(String.class).orElseThrow();
        }

        @QueueListener(value = "flow", maxAttempts = "1")
        String flow(String text, Workflow flow) {
            String step = flow.step("step", String.class, () -> text);
            flow.onFailure("undo", () -> seen.add("undone"));
            flow.publishState(text);
            String child = flow.enqueue("child", "echo", text).await(String.class);
            return step
                    + child
                    + flow.awaitSignal("go", String.class, Duration.ofDays(1)).orElseThrow();
        }

        @QueueSignalListener(queue = "flow", signal = "go")
        void untaken(String text, UntakenSignal signal) {
            seen.add("untaken " + text + signal.payload());
        }

        @QueueListener("doomed")
        void fail(String text) {
            throw new NonRetryableException("Planned");
        }

        @QueueFailureListener("doomed")
        void gaveUp(String text, JobFailure failure) {
            seen.add("failed " + text);
        }

        @QueueEventListener("events")
        void hear(Placed event) {
            seen.add("heard " + event.by());
        }
    }

    record Placed(String by) {}

    @BeforeAll
    static void compile(@TempDir Path directory) throws Exception {
        example = Manual.example("personal-data.md", "EncryptingCodec", directory);
    }

    @Test
    void noTableHasAValueInTheClearAndEachIsReadBack() {
        App app = node("a");
        JobQueue jobs = app.jobs();
        long flow = jobs.enqueue("flow", SECRET);
        jobs.signal(flow, "go", SECRET);
        jobs.signal(flow, "go", SECRET);
        jobs.signal(flow, "other", SECRET);
        jobs.enqueue("doomed", SECRET);
        app.context().publishEvent(new Placed(SECRET));
        jobs.schedule("yearly", "@yearly", ZoneOffset.UTC, "echo", SECRET);
        long tick = app.bean(JobAdmin.class).runSchedule("yearly").orElseThrow();
        long group =
                jobs.enqueueGroup("echo", List.of(SECRET), JobOptions.defaults().withFollowUp("echo", SECRET));
        String json = '"' + SECRET + '"';

        clock.until(() -> assertThat(app.bean(Listeners.class).seen)
                .containsExactlyInAnyOrder("untaken " + SECRET + json, "failed " + SECRET, "heard " + SECRET));

        assertThat(Tables.containing(app, SECRET)).isEmpty();
        assertThat(jobs.awaitResult(flow, String.class, Duration.ZERO)).hasValue(SECRET.repeat(3));
        assertThat(jobs.state(flow, String.class)).hasValue(SECRET);
        assertThat(jobs.groupResults(group, String.class)).containsValue(SECRET);
        assertThat(app.job(flow).untakenSignals())
                .extracting(UntakenSignal::payload)
                .containsExactly(json);
        assertThat(app.job(tick)).returns(json, JobInfo::payload).returns(Optional.of(json), JobInfo::result);
    }

    @Test
    void jobsFromBeforeTheCodecAndFromAnEarlierKeyRunAndOnlyOneWithALostKeyFails() {
        List<Long> ids = new ArrayList<>();
        try (App plain = startStepped(LeanApplication.class, "rowcall.worker.enabled=false")) {
            ids.add(plain.jobs().enqueue("echo", "plain"));
        }
        long lost;
        try (App earlier = node("a", "rowcall.worker.enabled=false", "shop.passwords.gone=third")) {
            ids.add(earlier.jobs().enqueue("echo", "old key"));
            TestPropertyValues.of("shop.current-key=gone").applyTo(earlier.context());
            lost = earlier.jobs().enqueue("echo", "lost key");
        }

        App app = node("b");

        clock.until(() -> assertThat(ids.stream().map(id -> app.job(id).result().orElse("")))
                .containsExactly("\"plain\"", "\"old key\""));
        clock.until(() ->
                assertThat(app.job(lost).lastError().orElse("")).contains("cannot decode", "shop.passwords.gone"));
        assertThat(clock.problems()).isEmpty();
    }

    @Test
    void aKeyServiceThatIsDownFailsNoJobAndShowsInHealth() {
        App app = node("a");
        long waiting = app.jobs().enqueue("flow", "w");
        clock.until(() ->
                assertThat(app.job(waiting).waitingFor().map(StepInfo::name)).hasValue("go"));
        app.bean(Listeners.class).meanwhile = () -> down.set(true);
        long running = app.jobs().enqueue("echo", "r");
        clock.until(() -> assertThat(down).isTrue());
        app.bean(Listeners.class).meanwhile = () -> {};
        database.jdbc().update("insert into rowcall_signal (job_id, name, payload) values (?, 'go', '\"!\"')", waiting);

        clock.advance(Duration.ofSeconds(30));

        assertThat(clock.problems().toString()).contains("codec", "The key service is down");
        assertThatThrownBy(() -> app.jobs().enqueue("echo", "refused")).hasMessageContaining("cannot encode");
        assertThat(jobsIn("FAILED")).isZero();
        down.set(false);
        clock.until(() -> assertThat(Stream.of(waiting, running)
                        .map(id -> app.job(id).result().orElse("")))
                .containsExactly("\"ww!\"", "\"r\""));
        clock.until(() -> assertThat(clock.problems()).isEmpty());
        assertThat(app.bean(Listeners.class).seen).isEmpty();
    }

    @Test
    void workWhoseResultCannotBeEncodedIsNotDoneOverAndOver() {
        App app = node("a");
        app.listeners()
                .registerWithResult(
                        "charge",
                        Integer.class,
                        ListenerOptions.defaults(),
                        (number, job) -> app.bean(Listeners.class).seen.add("charged"));
        down.set(true);
        long id = database.number("select rowcall_enqueue('charge', '1')");

        clock.advance(Duration.ofSeconds(30));

        assertThat(app.bean(Listeners.class).seen).hasSize(1);
        assertThat(app.jobs().signal(id + 1, "go", true))
                .as("for a job that is gone")
                .isFalse();
        down.set(false);
        clock.until(() -> assertThat(app.job(id).status()).isEqualTo(JobStatus.DONE));
    }

    private App node(String key, String... settings) {
        BeanPostProcessor keyService = new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (!(bean instanceof PayloadCodec)) {
                    return bean;
                }
                ProxyFactory proxy = new ProxyFactory(bean);
                proxy.addAdvice((MethodInterceptor) call -> {
                    Assert.state(!down.get(), "The key service is down");
                    return call.proceed();
                });
                return proxy.getProxy();
            }
        };
        return startStepped(
                LeanApplication.class, Listeners.class, example, keyService, KEYS, "shop.current-key=" + key, settings);
    }
}
