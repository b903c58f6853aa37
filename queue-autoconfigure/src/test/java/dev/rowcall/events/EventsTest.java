package dev.rowcall.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.rowcall.JobContext;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Statements;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.persistence.autoconfigure.EntityScan;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.ApplicationEventMulticaster;
import org.springframework.context.event.SimpleApplicationEventMulticaster;
import org.springframework.core.ResolvableType;
import org.springframework.core.ResolvableTypeProvider;
import org.springframework.data.domain.AbstractAggregateRoot;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.data.repository.CrudRepository;
import org.springframework.util.ClassUtils;

class EventsTest extends DatabaseTest {

    interface OrderEvent {}

    record OrderPlaced(long total, String customer) implements OrderEvent {}

    record OrderCancelled(long total, String customer) implements OrderEvent {}

    record Renamed(long total, String customer) {}

    record Created<T>(T entity) implements ResolvableTypeProvider {
        @Override
        public ResolvableType getResolvableType() {
            return ResolvableType.forClassWithGenerics(Created.class, entity.getClass());
        }
    }

    record Unreadable(Runnable action) implements OrderEvent {}

    static class Listeners {
        final Queue<Object> seen = new ConcurrentLinkedQueue<>();

        @QueueEventListener(
                value = "loyalty",
                condition = "#event.total > 100",
                orderKey = "#event.customer",
                partition = "#placed.customer",
                tag = "'customer:' + #event.customer")
        void reward(OrderPlaced placed, JobContext job) {
            assertThat(job.tags()).containsExactly("customer:" + placed.customer());
            seen.add("rewarded " + placed.total() + " in " + job.partition().orElseThrow());
        }

        @QueueEventListener(value = "mail", maxAttempts = "1")
        void mail(OrderPlaced event) {
            throw new IllegalStateException("Planned");
        }

        @QueueEventListener("audit")
        void audit(OrderEvent event) {
            seen.add(event);
        }

        @QueueEventListener(value = "names", jobsPerCall = "5")
        void names(List<Created<String>> events) {
            seen.addAll(events);
        }
    }

    static class AfterARename {
        final Queue<Object> seen = new ConcurrentLinkedQueue<>();

        @QueueEventListener("mail")
        void send(Renamed event) {
            seen.add(event);
        }
    }

    static class WithAnExecutor {
        @Bean
        static ApplicationEventMulticaster applicationEventMulticaster() {
            SimpleApplicationEventMulticaster multicaster = new SimpleApplicationEventMulticaster();
            multicaster.setTaskExecutor(task -> {});
            return multicaster;
        }
    }

    static class ForEverything {
        @QueueEventListener("all")
        void on(Object event) {}
    }

    static class WithABadCondition {
        @QueueEventListener(value = "all", condition = "#event.total >")
        void on(OrderPlaced event) {}
    }

    @Test
    void eachListenerGetsItsOwnJobWithThePublishersCommit() {
        App app = startStepped(LeanApplication.class, Listeners.class, WithAnExecutor.class);
        List<Object> events = List.of(
                new OrderPlaced(101, "acme"),
                new OrderPlaced(7, "acme"),
                new OrderCancelled(7, "acme"),
                new Created<>("name"),
                new Created<>(5),
                "other");

        app.transactions().executeWithoutResult(transaction -> {
            events.forEach(app.context()::publishEvent);
            transaction.setRollbackOnly();
        });
        assertThat(jobsIn("READY")).isZero();
        app.transactions().executeWithoutResult(transaction -> events.forEach(app.context()::publishEvent));

        clock.until(() -> assertThat(List.of(jobsIn("DONE"), jobsIn("FAILED"))).containsExactly(5L, 2L));
        assertThat(app.bean(Listeners.class).seen)
                .hasSize(5)
                .containsAll(events.subList(0, 4))
                .contains("rewarded 101 in acme");
        assertThat(database.texts("select order_key from rowcall_job where queue = 'loyalty'"))
                .containsExactly("acme");
    }

    @Test
    void aNodeWithNoWorkersPublishesAndARenameStrandsNothing() {
        startStepped(LeanApplication.class, Listeners.class, "rowcall.worker.enabled=false")
                .context()
                .publishEvent(new OrderPlaced(7, "acme"));

        App renamed = startStepped(LeanApplication.class, AfterARename.class);

        clock.until(() -> assertThat(renamed.bean(AfterARename.class).seen).containsExactly(new Renamed(7, "acme")));
    }

    @Test
    void anEventThatCannotBeStoredFailsThePublishAndLeavesNoJob() {
        ApplicationEventPublisher events =
                startStepped(LeanApplication.class, Listeners.class).context();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.publishEvent(new Unreadable(() -> {})))
                .withMessageContaining("Unreadable");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.publishEvent(new OrderPlaced(101, null)))
                .withMessageContainingAll("#event.customer", "is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.publishEvent(new OrderEvent() {
                    public int getNumber() {
                        return 1;
                    }
                }))
                .withMessageContaining("would not arrive as itself");
        assertThat(jobsIn("READY")).isZero();
    }

    @Test
    void aBadListenerStopsStartUp() {
        assertThat(startUpFailure(LeanApplication.class, ForEverything.class)).contains("Spring's own events");
        assertThat(startUpFailure(LeanApplication.class, WithABadCondition.class))
                .contains("Its condition is no expression");
    }

    @Test
    void itHasEverySettingOfAQueueListener() {
        assertThat(Stream.of(QueueListener.class.getDeclaredMethods()).map(Method::getName))
                .filteredOn(name -> !ClassUtils.hasMethod(QueueEventListener.class, name))
                .containsExactlyInAnyOrder("cron", "zone", "fixedDelay", "fixedRate", "initialDelay", "topics");
    }

    /** An order that tells of its own placing. */
    @jakarta.persistence.Entity(name = "Purchase")
    static class Purchase extends AbstractAggregateRoot<Purchase> {
        @jakarta.persistence.Id
        long id;

        Purchase placed() {
            return andEvent(new OrderPlaced(101, "acme"));
        }
    }

    interface Purchases extends CrudRepository<Purchase, Long> {}

    @EnableJpaRepositories(considerNestedRepositories = true)
    @EntityScan
    static class WithSpringData {}

    @Test
    void anAggregatesDomainEventsCommitWithItsRow() {
        App app = start(
                Listeners.class,
                WithSpringData.class,
                "spring.jpa.hibernate.ddl-auto=create",
                "rowcall.worker.enabled=false");

        app.transactions().executeWithoutResult(transaction -> {
            app.bean(Purchases.class).save(new Purchase().placed());
            transaction.setRollbackOnly();
        });
        app.transactions()
                .executeWithoutResult(transaction -> app.bean(Purchases.class).save(new Purchase().placed()));

        assertThat(database.texts("select queue from rowcall_job"))
                .contains("loyalty")
                .doesNotHaveDuplicates();
    }

    @Test
    void aPlainQueueSendsTheSameStatementsBesideThem() {
        assertThat(statementsOfAPlainJob(Listeners.class, "rowcall.queues.mail.break-after=1"))
                .isEqualTo(statementsOfAPlainJob(Object.class, "rowcall.enabled=true"))
                .hasSize(4);
    }

    private List<String> statementsOfAPlainJob(Class<?> listeners, String setting) {
        Statements statements = new Statements();
        try (App app = clock.start(database.url(), LeanApplication.class, listeners, statements, setting)) {
            app.listeners().register("plain", Integer.class, (number, job) -> {});
            clock.advance(Duration.ofMillis(100));
            return statements
                    .during(() -> {
                        app.jobs().enqueue("plain", 1);
                        clock.advance(Duration.ofMillis(50));
                    })
                    .stream()
                    .map(statement -> statement.replaceAll("timestamptz '[^']+'", "now"))
                    .toList();
        }
    }
}
