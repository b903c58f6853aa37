package dev.rowcall.flow;

import dev.rowcall.JobOptions;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.store.Database;
import dev.rowcall.store.GroupRepository;
import dev.rowcall.store.NewJob;
import dev.rowcall.store.Place;
import dev.rowcall.store.Transaction;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.util.Assert;

/** Takes new jobs past their keys and their group into the table. */
final class Submissions {

    private final Database database;
    private final Enqueuer enqueuer;
    private final Successors successors;
    private final Expiries expiries;
    private final boolean requireTransaction;

    Submissions(
            Database database,
            Enqueuer enqueuer,
            Successors successors,
            Expiries expiries,
            boolean requireTransaction) {
        this.expiries = expiries;
        this.requireTransaction = requireTransaction;
        this.database = database;
        this.enqueuer = enqueuer;
        this.successors = successors;
    }

    static void refuseFollowUp(JobOptions options) {
        Assert.isTrue(options.followUp().isEmpty(), "The options have a follow-up, which only enqueueGroup takes");
    }

    /** Runs an application's enqueue in its transaction. */
    <T> T submit(Function<Transaction, T> work) {
        return database.write(work, requireTransaction);
    }

    <T> List<Long> enqueue(String queue, Collection<T> payloads, Function<? super T, JobOptions> options) {
        List<NewJob> jobs = enqueuer.prepare(queue, payloads, options);
        jobs.forEach(job -> refuseFollowUp(job.options()));
        if (jobs.isEmpty()) {
            return List.of();
        }
        return jobs.size() == 1 && jobs.get(0).isPlain()
                ? database.insert(tx -> enqueuer.insert(tx, queue, jobs), requireTransaction)
                : submit(tx -> store(tx, queue, jobs));
    }

    long enqueueGroup(String queue, Collection<?> payloads, JobOptions options) {
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        List<NewJob> members = enqueuer.prepare(queue, payloads, any -> options);
        Optional<NewJob> followUp =
                options.followUp().map(next -> enqueuer.prepare(next.queue(), next.payload(), inherited(options)));
        Assert.isTrue(
                members.stream().allMatch(job -> job.uniqueKey() == null),
                "A group's jobs cannot have a unique key or be debounced, since the key's holder might belong to another group");
        Assert.isTrue(
                followUp.stream().allMatch(NewJob::isPlain),
                "A group's follow-up cannot have a unique key, an order key or an expiry");
        return submit(tx -> {
            Optional<Long> followUpId = followUp.map(job -> enqueuer.insert(
                            tx,
                            options.followUp().orElseThrow().queue(),
                            List.of(job.at(new Place(Place.WaitReason.GROUP, null))))
                    .get(0));
            long group = new GroupRepository(tx).create(members.size(), followUpId.orElse(null));
            store(tx, queue, members.stream().map(job -> job.inGroup(group)).toList());
            if (members.isEmpty()) {
                successors.groups().add(tx, List.of(group));
            }
            return group;
        });
    }

    /** Returns the ids in the order of the jobs. Order keys are locked before unique keys, each kind in its order. */
    List<Long> store(Transaction tx, String queue, List<NewJob> jobs) {
        if (jobs.stream().allMatch(NewJob::isPlain)) {
            return enqueuer.insert(tx, queue, jobs);
        }
        // If such a job is left out as a duplicate, nothing else passes its turn on.
        successors
                .keys()
                .add(
                        tx,
                        jobs.stream()
                                .filter(job -> job.uniqueKey() != null && job.orderKey() != null)
                                .map(job -> OrderKeys.subject(queue, job.orderKey()))
                                .distinct()
                                .toList());
        List<Long> ids = UniqueKeys.insert(tx, enqueuer, queue, OrderKeys.lineUp(tx, queue, jobs));
        if (jobs.stream().anyMatch(job -> job.expiryMillis() != null)) {
            expiries.watch(tx, ids);
        }
        return ids;
    }

    private static JobOptions inherited(JobOptions options) {
        JobOptions inherited = JobOptions.defaults().withPriority(options.priority());
        inherited = options.partition().map(inherited::withPartition).orElse(inherited);
        for (Map.Entry<String, String> header : options.headers().entrySet()) {
            inherited = inherited.withHeader(header.getKey(), header.getValue());
        }
        return inherited;
    }
}
