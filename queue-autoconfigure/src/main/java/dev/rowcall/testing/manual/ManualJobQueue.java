package dev.rowcall.testing.manual;

import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.DatabaseListeners;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.testing.ForwardedMessage;
import dev.rowcall.testing.TestJobQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.util.Assert;

/** The {@link TestJobQueue} bean, or its view of one database. */
public final class ManualJobQueue implements TestJobQueue {

    private static final Duration FURTHEST = Duration.ofDays(365_000);
    private static final int MOST_PASSES = 1_000;

    /** What all views share. */
    private record Kit(
            Databases databases,
            ApplicationEventPublisher events,
            CapturedMessages messages,
            Map<Engine, ManualDatabase> known,
            AtomicReference<Duration> ahead) {}

    private final Kit kit;
    private final @Nullable String only;

    public ManualJobQueue(Databases databases, ApplicationEventPublisher events, CapturedMessages messages) {
        this(
                new Kit(databases, events, messages, new ConcurrentHashMap<>(), new AtomicReference<>(Duration.ZERO)),
                null);
    }

    private ManualJobQueue(Kit kit, @Nullable String only) {
        this.kit = kit;
        this.only = only;
    }

    @Override
    public TestJobQueue in(String database) {
        return new ManualJobQueue(kit, QueueNames.checkDatabase(database));
    }

    @Override
    public <T> List<T> payloads(String queue, Class<T> type) {
        return within(meant(), database -> database.payloads(queue, type));
    }

    @Override
    public List<JobInfo> jobs(String queue) {
        return within(meant(), database -> database.jobs(queue));
    }

    @Override
    public int runDue() {
        return run(false);
    }

    @Override
    public int runAll() {
        return run(true);
    }

    @Override
    public List<NewsletterDelivery> sendNewsletters() {
        return names().stream()
                .flatMap(name -> within(name, ManualDatabase::sendNewsletters).stream())
                .toList();
    }

    @Override
    public List<ForwardedMessage> forwarded(String queue) {
        return kit.messages().of(QueueNames.check(queue));
    }

    @Override
    public void advance(Duration time) {
        Assert.isTrue(
                time != null && !time.isNegative() && time.compareTo(FURTHEST.minus(ahead())) <= 0,
                () -> "The clock goes only forward, and by 1,000 years at most, but the time is " + time);
        Duration total = ahead().plus(time);
        inEach(kit.databases().names(), database -> database.advanceTo(total));
        kit.ahead().set(total);
    }

    @Override
    public Clock clock() {
        InstantSource source = () -> InstantSource.system().instant().plus(ahead());
        return source.withZone(ZoneOffset.UTC);
    }

    @Override
    public void clear() {
        reset();
        inEach(names(), ManualDatabase::clear);
    }

    /** Keeps the next test from the times and messages of this one. */
    void reset() {
        kit.ahead().set(Duration.ZERO);
        kit.messages().clear();
        List<Jobs> open = kit.databases().open();
        kit.known().keySet().retainAll(open.stream().map(Jobs::engine).toList());
        inEach(
                open.stream()
                        .filter(jobs -> kit.known().containsKey(jobs.engine()))
                        .map(Jobs::name)
                        .toList(),
                ManualDatabase::reset);
    }

    /** A job may enqueue in a database that has had its turn. */
    private int run(boolean early) {
        int attempts = 0;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            List<String> names = names();
            int ran = names.stream()
                    .mapToInt(name -> within(name, database -> database.run(early)))
                    .sum();
            attempts += ran;
            if (ran == 0 || names.size() == 1) {
                return attempts;
            }
        }
        throw new IllegalStateException("Jobs keep enqueueing others in another database, and never end");
    }

    private void inEach(List<String> names, Consumer<ManualDatabase> work) {
        names.forEach(name -> within(name, database -> {
            work.accept(database);
            return true;
        }));
    }

    /** The test's thread may be in another database's transaction, or routed to one. */
    private <T> T within(String name, Function<ManualDatabase, T> work) {
        Jobs jobs = kit.databases().named(name);
        jobs.features().one(DatabaseListeners.class).catchUp();
        boolean first = !kit.known().containsKey(jobs.engine());
        ManualDatabase database = kit.known()
                .computeIfAbsent(
                        jobs.engine(),
                        any -> new ManualDatabase(jobs, kit.databases().api(JobQueue.class, name), kit.events()));
        Supplier<T> whole = () -> {
            if (first && !ahead().isZero()) {
                database.advanceTo(ahead());
            }
            return work.apply(database);
        };
        if (!kit.databases().areSeveral() || database.isInTheTestsTransaction()) {
            return whole.get();
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        JobThreads.run(Optional.empty(), () -> result.complete(whole.get()), () -> {});
        return result.join();
    }

    private String meant() {
        return only != null ? only : kit.databases().current().name();
    }

    private List<String> names() {
        return only != null ? List.of(only) : kit.databases().names();
    }

    private Duration ahead() {
        return Objects.requireNonNull(kit.ahead().get());
    }
}
