package dev.rowcall.application;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.MailServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.OverridingClassLoader;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;

/** Applications that start together, restart, and bring tables of their own. */
@Tag("slow")
class LifecycleTest extends DatabaseTest {

    private final Set<Thread> ofOtherTests = Thread.getAllStackTraces().keySet();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fiveNodesStartAtOnceOnAnEmptyDatabase(boolean flyway) {
        ExecutorService threads = Executors.newCachedThreadPool();
        // Spring Boot's logging set-up is not made for several applications starting in one JVM.
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, "none");
        try {
            List<CompletableFuture<App>> nodes = Stream.generate(() ->
                            CompletableFuture.supplyAsync(() -> start("spring.flyway.enabled=" + flyway), threads))
                    .limit(5)
                    .toList();
            nodes.forEach(node -> node.join().jobs().enqueue("work", 1));
        } finally {
            System.clearProperty(LoggingSystem.SYSTEM_PROPERTY);
            threads.shutdown();
        }

        assertThat(jobsIn("READY")).isEqualTo(5);
        assertThat(database.number("select count(*) from pg_tables where tablename = 'customer'"))
                .isEqualTo(flyway ? 1 : 0);
    }

    @Test
    void aContextThatStopsAndStartsAgainLeavesNothingBehind() {
        MailServer relay = closing(new MailServer());
        App app = start((Object) relay.properties());
        Rows.JOBS.listen(app, (number, job) -> {});

        for (int round = 1; round <= 3; round++) {
            Stream.of(Rows.values()).forEach(rows -> rows.add(app, 20));
            for (Rows rows : Rows.values()) {
                rows.awaitDone(database, 20L * round);
            }
            app.awaitListening();

            app.context().stop();
            assertNothingLeft("application_name = 'Rowcall'");
            app.context().start();
        }
        app.close();

        assertNothingLeft("pid <> pg_backend_pid() and backend_type = 'client backend'");
    }

    @Test
    void underARestartClassLoaderPayloadsAreReadIntoThatLoadersClasses() throws Exception {
        for (int restart = 0; restart < 2; restart++) {
            // As devtools does: the application's classes are loaded anew, and the libraries' are not.
            OverridingClassLoader loader = new OverridingClassLoader(getClass().getClassLoader()) {
                @Override
                protected boolean isEligibleForOverriding(String name) {
                    return name.startsWith(Reloaded.class.getName());
                }
            };
            ClassLoader before = ClassUtils.overrideThreadContextClassLoader(loader);
            try (App app = start(loader.loadClass(Reloaded.class.getName()))) {
                app.awaitJob(app.jobs().enqueue("work", new Reloaded.Order(restart)), JobStatus.DONE);
            } finally {
                Thread.currentThread().setContextClassLoader(before);
            }
            assertNothingLeft("application_name = 'Rowcall'");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"integer", "bigserial"})
    void existingNewsletterTablesCanBeAdopted(String idType) throws IOException {
        database.jdbc().execute("""
                create table newsletter (newsletter_id %s primary key, newsletter_content varchar(4000),
                    newsletter_status char(10), newsletter_status_date timestamp, author text);
                create table newsletter_recipient (newsletter_id integer references newsletter,
                    newsletter_recipient_email varchar(200), newsletter_recipient_status varchar(10),
                    newsletter_recipient_status_date timestamp, primary key (newsletter_id, newsletter_recipient_email));
                insert into newsletter values (1, 'Hello', 'PROCESSING', now(), 'the desk');
                insert into newsletter_recipient values (1, '0@example.com', 'SENT', now()),
                    (1, '1@example.com', 'NOT_SENT', null), (1, '2@example.com', 'PROCESSING', '2020-01-01'),
                    (1, '1@EXAMPLE.com', 'NOT_SENT', now())""".formatted(idType));
        String adoption = script("jobs/1.sql") + script("adopt-newsletter.sql");
        assertThatThrownBy(() -> database.jdbc().execute(adoption)).rootCause().hasMessageContaining("more than once");
        database.jdbc().update("delete from newsletter_recipient where newsletter_recipient_email = '1@EXAMPLE.com'");

        database.jdbc().execute(adoption);

        App app = start();
        Queue<Integer> sent = new ConcurrentLinkedQueue<>();
        Rows.RECIPIENTS.listen(
                app.listeners(), ListenerOptions.defaults().withTransactional(true), (number, job) -> sent.add(number));
        Rows.RECIPIENTS.awaitDone(database, 3);
        assertThat(sent).containsExactlyInAnyOrder(1, 2);
        Rows.RECIPIENTS.add(app, 2);
        Rows.RECIPIENTS.awaitDone(database, 5);
        assertThat(database.texts("select author from newsletter where newsletter_id = 1"))
                .containsExactly("the desk");
    }

    private static String script(String name) throws IOException {
        return new ClassPathResource("dev/rowcall/schema/postgresql/" + name)
                .getContentAsString(StandardCharsets.UTF_8);
    }

    @Test
    void aRequestThatIsFinishedDuringAShutdownGetsItsResult() {
        App other = start(LeanApplication.class);
        LastRequest request = new LastRequest();
        App app = start(LeanApplication.class, request);
        long id = app.jobs().enqueue("work", 20);
        CompletableFuture<Optional<Integer>> unanswered =
                app.jobs().awaitResultAsync(app.jobs().enqueue("unheard", 1), Integer.class, Duration.ofDays(1));
        CompletableFuture<Optional<Integer>> result =
                app.jobs().awaitResultAsync(id, Integer.class, Eventually.PATIENCE);
        request.rest = () -> {
            other.listeners()
                    .registerWithResult("work", Integer.class, ListenerOptions.defaults(), (number, job) -> number + 1);
            result.join();
        };

        app.close();

        assertThat(result.join()).contains(21);
        assertThat(unanswered)
                .failsWithin(Eventually.PATIENCE)
                .withThrowableThat()
                .havingRootCause()
                .withMessageContaining("has stopped");
    }

    /** Stops where the web server does. */
    static final class LastRequest implements SmartLifecycle {
        Runnable rest;

        @Override
        public void start() {}

        @Override
        public void stop() {
            rest.run();
        }

        @Override
        public boolean isRunning() {
            return true;
        }

        @Override
        public int getPhase() {
            return DEFAULT_PHASE - 1024;
        }
    }

    private void assertNothingLeft(String sessions) {
        eventually(() -> {
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("rowcall-") && !ofOtherTests.contains(thread));
            assertThat(database.texts(
                            "select query from pg_stat_activity where datname = current_database() and " + sessions))
                    .isEmpty();
        });
    }
}
