package dev.rowcall.application;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The shapes that listener beans come in. */
class ListenerBeansTest extends DatabaseTest {

    static class Proxied {
        @Autowired
        JdbcTemplate jdbc;

        @Transactional(isolation = Isolation.SERIALIZABLE)
        @QueueListener("plain")
        void plain(int number) {
            record("plain");
        }

        @Transactional(isolation = Isolation.REPEATABLE_READ)
        @QueueListener(value = "joined", transactional = true)
        void joined(int number) {
            record("joined");
        }

        private void record(String queue) {
            jdbc.update("insert into seen values (? || ' ' || current_setting('transaction_isolation'))", queue);
        }
    }

    @Test
    void aProxiedListenerRunsInTheTransactionThatItAsksFor() {
        database.jdbc().execute("create table seen (what text)");
        App app = start(Proxied.class);

        Stream.of("plain", "joined").forEach(queue -> app.awaitJob(app.jobs().enqueue(queue, 1), JobStatus.DONE));

        assertThat(database.texts("select what from seen"))
                .containsExactly("plain serializable", "joined repeatable read");
    }

    abstract static class Generic<T> {
        static final Queue<Object> SEEN = new ConcurrentLinkedQueue<>();

        Generic() {
            SEEN.add("created");
        }

        @QueueListener("work")
        void run(T payload) {
            SEEN.add(payload);
        }
    }

    @Lazy
    static class LazyBean extends Generic<LocalDate> {}

    @Test
    void aLazyBeanIsCreatedForItsFirstJob() {
        App app = start(LazyBean.class, "spring.main.lazy-initialization=true");
        assertThat(Generic.SEEN).isEmpty();

        app.awaitJob(app.jobs().enqueue("work", "2030-01-31"), JobStatus.DONE);

        assertThat(Generic.SEEN).containsExactly("created", LocalDate.of(2030, 1, 31));
    }

    static class Private {
        @QueueListener("work")
        private void run(int number) {}
    }

    static class Ambiguous {
        @QueueListener("work")
        void run(int number, String other) {}
    }

    static class Returning {
        @QueueListener("work")
        Future<Integer> run(int number) {
            return null;
        }
    }

    static class Twice {
        @QueueListener("work")
        void run(int number) {}

        @QueueListener("work")
        void run(String text) {}
    }

    static class BadName {
        @QueueListener("My Queue")
        void run(int number) {}
    }

    static class BadAttribute {
        @QueueListener(value = "work", concurrency = "many")
        void run(int number) {}
    }

    static class NoDelivery {
        @QueueListener("newsletter")
        void run(String address) {}
    }

    static class OwnTransaction {
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        @QueueListener(value = "work", transactional = true)
        void run(int number) {}
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(Private.class, List.of("private")),
                Arguments.of(Ambiguous.class, List.of("optionally a JobContext")),
                Arguments.of(Returning.class, List.of("work that is still to be done")),
                Arguments.of(Twice.class, List.of("already has a listener", "run(int)", "run(String)")),
                Arguments.of(BadName.class, List.of("'My Queue'")),
                Arguments.of(BadAttribute.class, List.of("concurrency, 'many'")),
                Arguments.of(NoDelivery.class, List.of("takes a NewsletterDelivery")),
                Arguments.of(OwnTransaction.class, List.of("must join the job's transaction")));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeStopsStartUpAndNamesTheMethod(Class<?> bean, List<String> words) {
        assertThat(startUpFailure(bean)).contains(bean.getName() + ".run(").contains(words);
    }
}
