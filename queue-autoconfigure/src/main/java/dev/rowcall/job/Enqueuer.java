package dev.rowcall.job;

import dev.rowcall.JobInterceptor;
import dev.rowcall.JobOptions;
import dev.rowcall.UniqueScope;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Traces;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.DebounceKeys;
import dev.rowcall.store.EnqueueRepository;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.QueueTables;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Encoding;
import dev.rowcall.store.jdbc.Slices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Checks and stores new jobs, and announces them once they are committed. */
public final class Enqueuer {

    /** What the unique keys of Rowcall's own jobs begin with. */
    public static final String OWN_KEYS = "rowcall:";

    private static final int JOBS_PER_STATEMENT = 10_000;
    private static final int CHARACTERS_PER_STATEMENT = 4 * 1024 * 1024;

    private final Engine engine;
    private final Payloads payloads;
    private final Encoding encoding;
    private final Supplier<List<JobInterceptor>> interceptors;
    private final Traces traces;
    private final QueueTables tables;

    public Enqueuer(
            Engine engine,
            Payloads payloads,
            Encoding encoding,
            Supplier<List<JobInterceptor>> interceptors,
            Traces traces,
            QueueTables tables) {
        this.traces = traces;
        this.engine = engine;
        this.payloads = payloads;
        this.encoding = encoding;
        this.interceptors = interceptors;
        this.tables = tables;
    }

    public void checkQueue(String queue) {
        QueueNames.check(queue);
        Assert.isTrue(
                tables.holdsJobs(queue),
                () -> "The queue '" + queue + "' " + tables.of(queue).whyNoJobs());
    }

    /** Throws if the payload could not be enqueued. */
    public void checkPayload(String name, Object payload) {
        payloads.write(name, payload);
    }

    public NewJob prepare(String queue, Object payload, JobOptions options) {
        return prepare(queue, Collections.singletonList(payload), same -> options)
                .get(0);
    }

    /** Turns all input into JSON, so that a bad payload is refused before any SQL has run. */
    @SuppressWarnings("ReferenceEquality")
    public <T> List<NewJob> prepare(String queue, Collection<T> values, Function<? super T, JobOptions> optionsOf) {
        checkQueue(queue);
        Assert.notNull(values, "The payloads are null");
        List<NewJob> jobs = new ArrayList<>(values.size());
        JobOptions previous = null;
        NewJob model = null;
        for (T value : values) {
            String json = encoding.escapeJson(payloads.write(queue, value));
            JobOptions given = optionsOf.apply(value);
            if (model == null || given != previous) {
                JobOptions options = intercepted(queue, given);
                model = new NewJob(json, storable(payloads.writeHeaders(queue, options.headers())), options);
                previous = given;
            }
            jobs.add(new NewJob(json, model.headers(), model.options()));
        }
        return jobs;
    }

    /** Returns the ids in the order of the jobs. */
    public List<Long> insert(Transaction tx, String queue, List<NewJob> jobs) {
        return insert(tx, jobs, (origin, some) -> EnqueueRepository.of(tx).insert(queue, origin, some));
    }

    /** The same, with another statement for each slice of the jobs. */
    public List<Long> insert(
            Transaction tx,
            List<NewJob> jobs,
            BiFunction<EnqueueRepository.Origin, List<NewJob>, EnqueueRepository.Inserted> statement) {
        List<Long> ids = new ArrayList<>(jobs.size());
        EnqueueRepository.Origin origin = origin();
        for (List<NewJob> some : Slices.of(jobs, JOBS_PER_STATEMENT, CHARACTERS_PER_STATEMENT, NewJob::characters)) {
            EnqueueRepository.Inserted inserted = statement.apply(origin, some);
            ids.addAll(inserted.ids());

            tx.announceAfterCommit(inserted.hints(), inserted.announced() ? engine::receive : engine::announce);
        }
        return Collections.unmodifiableList(ids);
    }

    private EnqueueRepository.Origin origin() {
        return new EnqueueRepository.Origin(
                engine.settings().node(),
                storable(payloads.writeTrace(traces.current())),
                engine.channel()::senderIfQuiet);
    }

    private JobOptions intercepted(String queue, JobOptions given) {
        Assert.notNull(given, "The options are null. Pass JobOptions.defaults()");
        JobOptions options = given;
        for (JobInterceptor interceptor : interceptors.get()) {
            options = interceptor.beforeEnqueue(queue, options);
        }
        Assert.isTrue(
                !options.uniqueKey().orElse("").startsWith(OWN_KEYS),
                "A unique key cannot begin with '" + OWN_KEYS + "'");
        options = withDebounceAsKey(options);
        options.uniqueKey().ifPresent(encoding::check);
        options.orderKey().ifPresent(encoding::check);
        options.partition().ifPresent(encoding::check);
        return options;
    }

    /** A debounced job is a delayed one with an UNSTARTED key, which later requests give their payload and time. Its order key keeps it behind the one before. */
    private static JobOptions withDebounceAsKey(JobOptions options) {
        JobOptions.Debounce debounce = options.debounce().orElse(null);
        if (debounce == null) {
            return options;
        }
        Assert.isTrue(
                options.uniqueKey().isEmpty()
                        && options.delay().isZero()
                        && options.runAt().isEmpty(),
                "A debounced job cannot have a unique key, a delay or a run time as well");
        String key = DebounceKeys.uniqueKey(debounce.key());
        return options.withUniqueKey(key, UniqueScope.UNSTARTED)
                .withOrderKey(options.orderKey().orElse(key))
                .withDelay(debounce.quietTime());
    }

    private @Nullable String storable(@Nullable String json) {
        return json == null ? null : encoding.escapeJson(json);
    }
}
