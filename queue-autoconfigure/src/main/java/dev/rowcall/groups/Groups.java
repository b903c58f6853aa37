package dev.rowcall.groups;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.groups.store.GroupRepository;
import dev.rowcall.job.Enqueuer;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.TodoList;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.Place;
import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Transaction;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.util.Assert;

/**
 * Groups of jobs. No counter is kept: a group has finished when it has no unfinished job, and the one transaction that
 * records this also lets its follow-up run.
 */
public final class Groups implements Feature, Feature.Describing {

    private static final Place BEHIND_ITS_GROUP = new Place(Place.WaitReason.GROUP, null);

    private final Jobs jobs;
    private final TodoList todos;

    public Groups(Jobs jobs, Duration retention) {
        this.jobs = jobs;
        this.todos = jobs.upkeep().todoList("GROUP", "groups", this::promote);
        jobs.upkeep().purge(tx -> new GroupRepository(tx).deleteFinished(retention));
    }

    public long enqueueGroup(String queue, Collection<?> payloads, JobOptions options) {
        Assert.notNull(options, "The options are null. Pass JobOptions.defaults()");
        Enqueuer enqueuer = jobs.enqueuer();
        List<NewJob> members = enqueuer.prepare(queue, payloads, any -> options);
        Optional<NewJob> followUp =
                options.followUp().map(next -> enqueuer.prepare(next.queue(), next.payload(), inherited(options)));
        Assert.isTrue(
                members.stream().allMatch(job -> job.uniqueKey() == null),
                "A group's jobs cannot have a unique key or be debounced, since the key's holder might belong to another group");
        Assert.isTrue(
                followUp.stream().allMatch(NewJob::isPlain),
                "A group's follow-up cannot have a unique key, an order key or an expiry");
        return enqueuer.submit(tx -> {
            Optional<Long> followUpId = followUp.map(job -> enqueuer.store(
                            tx, options.followUp().orElseThrow().queue(), List.of(job.at(BEHIND_ITS_GROUP)))
                    .get(0));
            long group = new GroupRepository(tx).create(members.size(), followUpId.orElse(null));
            enqueuer.store(
                    tx, queue, members.stream().map(job -> job.inGroup(group)).toList());
            todos.add(tx, members.isEmpty() ? List.of(group) : List.of());
            return group;
        });
    }

    public Optional<GroupInfo> findGroup(long id) {
        return jobs.database().read(tx -> new GroupRepository(tx).find(id));
    }

    public <T> Map<Long, T> groupResults(long group, Class<T> type) {
        Assert.notNull(type, "The type of the results is null");
        Map<Long, T> results = new LinkedHashMap<>();
        jobs.database()
                .bounded(tx -> new GroupRepository(tx).results(group))
                .forEach((job, json) -> results.put(job, jobs.values().readResult(job, json, type)));
        return Collections.unmodifiableMap(results);
    }

    @Override
    public FeatureTables tables() {
        return GroupRepository.TABLES;
    }

    /** Only a later transaction can tell, since two that end a group's last jobs each see the other's job unfinished. */
    @Override
    public void follow(Transaction tx, List<LinkedJob> ended) {
        todos.add(
                tx,
                ended.stream()
                        .map(LinkedJob::group)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList());
    }

    @Override
    public Place rejoin(Transaction tx, EndedJob job, Place place) {
        return new GroupRepository(tx).lockIfOpenBefore(job.linked().id()) ? BEHIND_ITS_GROUP : place;
    }

    @Override
    public Optional<GroupInfo> groupBefore(Transaction tx, long id) {
        return new GroupRepository(tx).findFollowedBy(id);
    }

    @Override
    public Optional<Long> blocker(Transaction tx, JobInfo job) {
        return job.status() == JobStatus.WAITING
                ? new GroupRepository(tx).openMemberBefore(job.id())
                : Optional.empty();
    }

    /** Returns the groups that another transaction holds, or whose follow-up it holds. */
    private List<Long> promote(Transaction tx, Set<String> groups) {
        List<Long> over = groups.isEmpty() ? List.of() : new GroupRepository(tx).over(TodoList.ids(groups));
        Set<Long> locked = new GroupRepository(tx).tryLock(over);
        return over.stream()
                .filter(id -> locked.contains(id) || !finish(tx, id))
                .toList();
    }

    /** Returns false if another transaction holds its follow-up. */
    private boolean finish(Transaction tx, long id) {
        GroupInfo group = new GroupRepository(tx).find(id).orElse(null);
        if (group == null || group.unfinished() > 0) {
            return true;
        }
        List<Long> followUp = group.followUpId().stream().toList();
        if (!new JobRepository(tx).tryLock(followUp).isEmpty()) {
            return false;
        }
        if (new GroupRepository(tx).finishIfOpen(group)
                && new JobStatusRepository(tx).promote(followUp, Place.WaitReason.GROUP)) {
            jobs.announce(tx, followUp);
        }
        return true;
    }

    private static JobOptions inherited(JobOptions options) {
        JobOptions inherited = JobOptions.defaults().withPriority(options.priority());
        inherited = options.partition().map(inherited::withPartition).orElse(inherited);
        for (Map.Entry<String, String> header : options.headers().entrySet()) {
            inherited = inherited.withHeader(header.getKey(), header.getValue());
        }
        return StoredTags.added(inherited, options.tags());
    }
}
