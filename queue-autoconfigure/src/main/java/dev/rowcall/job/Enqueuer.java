package dev.rowcall.job;

import dev.rowcall.JobInterceptor;
import dev.rowcall.JobOptions;
import dev.rowcall.engine.Engine;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.payload.Payloads;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Slices;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Checks and stores new jobs, and announces them once they are committed. */
public record Enqueuer(
        Database database,
        Engine engine,
        QueueTables tables,
        Features features,
        Payloads payloads,
        Supplier<List<JobInterceptor>> interceptors,
        Traces traces,
        boolean requireTransaction) {

    /** What the unique keys of Rowcall's own jobs begin with. */
    public static final String OWN_KEYS = "rowcall:";

    private static final int JOBS_PER_STATEMENT = 10_000;
    private static final int CHARACTERS_PER_STATEMENT = 4 * 1024 * 1024;

    public static void refuseFollowUp(JobOptions options) {
        Assert.isTrue(options.followUp().isEmpty(), "The options have a follow-up, which only enqueueGroup takes");
    }

    /** Runs an application's enqueue in its transaction. */
    public <T> T submit(Function<Transaction, T> work) {
        return database.write(work, requireTransaction);
    }

    <T> List<Long> enqueue(String queue, Collection<T> values, Function<? super T, JobOptions> options) {
        List<NewJob> jobs = prepare(queue, values, options);
        jobs.forEach(job -> refuseFollowUp(job.options()));
        if (jobs.isEmpty()) {
            return List.of();
        }
        return jobs.size() == 1
                        && jobs.get(0).isPlain()
                        && jobs.get(0).options().tags().isEmpty()
                ? database.insert(tx -> insert(tx, queue, jobs), requireTransaction)
                : submit(tx -> store(tx, queue, jobs));
    }

    /** Takes new jobs past the features into the table. Returns the ids in the order of the jobs. */
    public List<Long> store(Transaction tx, String queue, List<NewJob> jobs) {
        List<Long> ids = features.all()
                .flatMap(feature -> feature.insert(tx, queue, jobs).stream())
                .findFirst()
                .orElseGet(() -> insert(tx, queue, jobs));
        features.all().forEach(feature -> feature.afterInsert(tx, jobs, ids));
        return ids;
    }

    /** One job for each queue, stored in the order of their names, which is then that of their keys' locks. Returns the ids by queue. */
    public Map<String, Long> storeInEach(Transaction tx, SortedMap<String, NewJob> jobs) {
        Map<String, Long> ids = new TreeMap<>();
        jobs.forEach(
                (queue, job) -> ids.put(queue, store(tx, queue, List.of(job)).get(0)));
        return Collections.unmodifiableMap(ids);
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

    /** As it is stored. Throws {@link IllegalArgumentException} if it cannot be. */
    public String writePayload(String queue, @Nullable Object payload) {
        return new Values(payloads, database.encoding()).encode(queue, payloads.write(queue, payload));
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
            String json = writePayload(queue, value);
            JobOptions given = optionsOf.apply(value);
            if (model == null || given != previous) {
                JobOptions options = intercepted(queue, given);
                model = new NewJob(json, storable(payloads.writeHeaders(queue, options)), options);
                previous = given;
            }
            jobs.add(new NewJob(json, model.headers(), model.options()));
        }
        return jobs;
    }

    /** A plain insert, in which no feature has a say. */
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

    /** Inserts a job that tells of another, and has that one's headers, tags, partition and priority. The news is a record of Rowcall's own. */
    public void insertNews(Transaction tx, long about, String queue, Object news) {
        store(
                tx,
                queue,
                List.of(new JobRepository(tx).like(about, database.encoding().escapeJson(payloads.writeWhole(news)))));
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
        for (Feature feature : features.list().get()) {
            options = feature.prepare(options);
        }
        options.uniqueKey().ifPresent(database.encoding()::check);
        options.orderKey().ifPresent(database.encoding()::check);
        options.partition().ifPresent(database.encoding()::check);
        options.tags().forEach(database.encoding()::check);
        return options;
    }

    private @Nullable String storable(@Nullable String json) {
        return json == null ? null : database.encoding().escapeJson(json);
    }
}
