package dev.rowcall.store;

import static dev.rowcall.testsupport.Background.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.rowcall.GroupInfo;
import dev.rowcall.JobFilter;
import dev.rowcall.JobInfo;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.admin.store.JobLine;
import dev.rowcall.admin.store.JobSearchRepository;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.Lane;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Position;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.groups.store.GroupRepository;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import dev.rowcall.inspect.store.NodeRepository;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.DetailsRepository;
import dev.rowcall.job.store.EnqueueRepository;
import dev.rowcall.job.store.JobRepository;
import dev.rowcall.job.store.JobScanRepository;
import dev.rowcall.job.store.JobStatusRepository;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.Place;
import dev.rowcall.job.store.TodoRepository;
import dev.rowcall.keys.store.OrderKeyRepository;
import dev.rowcall.keys.store.UniqueJobRepository;
import dev.rowcall.limits.store.GateRepository;
import dev.rowcall.limits.store.PaceRepository;
import dev.rowcall.schedules.store.ScheduleRepository;
import dev.rowcall.store.queue.ScanRepository;
import dev.rowcall.testsupport.Eventually;
import dev.rowcall.topics.store.TopicRepository;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.StepRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rules rely on from the repositories of the job tables. {@link StoreContractTest} has claims, outcomes and leases. */
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#all")
class JobRepositoriesTest extends Conformance {

    private static final JobOptions PLAIN = JobOptions.defaults();

    @Parameter
    Product product;

    @Test
    void whatIsInsertedIsFoundUnchanged() {
        Instant runAt = Instant.parse("2031-03-30T01:30:00.123456Z");
        NewJob job = new NewJob(
                "\"Köln 🎄 \"", "{}", PLAIN.withPriority(-3).withRunAt(runAt).withUniqueKey("Key "));

        JobInfo found = app.job(insert(job).get(0));

        assertThat(found)
                .extracting(
                        JobInfo::payload,
                        JobInfo::priority,
                        JobInfo::runAt,
                        JobInfo::uniqueKey,
                        JobInfo::enqueuedBy,
                        JobInfo::finishedAt)
                .containsExactly(job.payload(), -3, runAt, Optional.of("Key "), "test", Optional.empty());
    }

    @Test
    void aHeldUniqueKeyGivesItsHoldersIdAndAnotherSpellingDoesNot() {
        List<Long> ids = insert(unique("key"), unique("key"), unique("KEY"), unique("kéy"));

        assertThat(ids.get(1)).isEqualTo(ids.get(0));
        assertThat(Set.copyOf(ids)).hasSize(3);
    }

    @Test
    void workThatMayNotWaitGivesUpAtAKeyThatIsBeingTaken() {
        assumeFalse(product.name().startsWith("HSQLDB"), "It has no lock timeout");
        Database database = stores.database();

        in(open -> {
            insert(open, unique("key"));
            List<String> tries = STATEMENTS.during(() -> assertThat(
                            elsewhere(() -> database.unlessLocked(tx -> insert(tx, unique("key")))))
                    .succeedsWithin(Eventually.PATIENCE)
                    .isEqualTo(Optional.empty()));
            return assertThat(tries).hasSizeBetween(1, 10);
        });
    }

    @Test
    void eachStatusChangeKeepsToItsGuard() {
        long id = insert(new NewJob("1", null, PLAIN).at(new Place(Place.WaitReason.GROUP, null)))
                .get(0);

        assertThat(is(tx -> new JobStatusRepository(tx).reviveIfEnded(List.of(id), Place.READY) == 1))
                .isFalse();
        assertThat(is(tx -> new JobStatusRepository(tx).promote(List.of(id), Place.WaitReason.GROUP)))
                .isTrue();
        assertThat(list(tx -> new JobRepository(tx).hints(List.of(id))))
                .singleElement()
                .matches(Hint::isDue);
        assertThat(is(tx -> new JobStatusRepository(tx).cancelIfUnfinished(List.of(id)) == 1))
                .isTrue();
        assertThat(is(tx -> new JobStatusRepository(tx).cancelIfUnfinished(List.of(id)) == 1))
                .isFalse();
        assertThat(is(tx -> new JobStatusRepository(tx).promote(List.of(id), Place.WaitReason.GROUP)))
                .isFalse();
        assertThat(is(tx -> new JobStatusRepository(tx).reviveIfEnded(List.of(id), Place.READY) == 1))
                .isTrue();
        assertThat(app.job(id).status()).isEqualTo(JobStatus.READY);
    }

    @Test
    void aKeysFirstWaitingJobIsFoundAndAnEmptyKeyIsForgotten() {
        List<Long> ids = app.jobs().enqueueAll(QUEUE, List.of(1, 2, 3), PLAIN.withOrderKey("key"));
        assertThat(line().first()).isZero();
        in(tx -> new JobStatusRepository(tx).cancelIfUnfinished(List.of(ids.get(0))) == 1);

        assertThat(line().first()).isEqualTo(ids.get(1));
        assertThat(list(tx -> new OrderKeyRepository(tx).lockIfFirst(ids)))
                .extracting(job -> job.from().id())
                .containsExactly(ids.get(1));
        List<Long> key = List.of(line().id());
        assertThat(list(tx -> new OrderKeyRepository(tx).forgetIfEmpty(key))).isEmpty();
        ids.forEach(id -> in(tx -> new JobStatusRepository(tx).cancelIfUnfinished(List.of(id)) == 1));
        assertThat(list(tx -> new OrderKeyRepository(tx).forgetIfEmpty(key))).isEqualTo(key);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyTheClaimThatOwnsAWorkflowRecordsItsSteps(boolean hasRecords) {
        long id = insert(new NewJob("1", null, PLAIN)).get(0);
        stores.of(Rows.JOBS).claim(new ClaimRequest(QUEUE, 1, 5, List.of(new Cursor(Lane.of(0), Position.START))));
        Step step = Step.begun(new Step.Key("charge", 1), 0, StepInfo.Kind.STEP, Instant.now());

        assertThat(is(tx -> StepRepository.of(tx).addIfOwned(id, 2, hasRecords, step)))
                .isFalse();
        assertThat(list(tx -> StepRepository.of(tx).from(id, 0, 0))).isEmpty();
        assertThat(is(tx -> StepRepository.of(tx).addIfOwned(id, 1, hasRecords, step)))
                .isTrue();
        assertThat(list(tx -> StepRepository.of(tx).from(id, 0, 0))).hasSize(1);
    }

    @Test
    void aGroupIsOverWhenItsLastJobHasEndedAndFinishesOnce() {
        long group = in(tx -> new GroupRepository(tx).create(1, null));
        long job = insert(new NewJob("1", null, PLAIN).inGroup(group)).get(0);
        assertThat(list(tx -> new GroupRepository(tx).over(List.of(group)))).isEmpty();
        in(tx -> new JobStatusRepository(tx).cancelIfUnfinished(List.of(job)) == 1);

        assertThat(list(tx -> new GroupRepository(tx).over(List.of(group)))).containsExactly(group);
        GroupInfo counts = app.jobs().findGroup(group).orElseThrow();
        assertThat(is(tx -> new GroupRepository(tx).finishIfOpen(counts))).isTrue();
        assertThat(is(tx -> new GroupRepository(tx).finishIfOpen(counts))).isFalse();
        assertThat(app.jobs().findGroup(group).orElseThrow().cancelled()).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEndIsCommittedWithItsSuccessorOrWithAToDoRow(boolean inHandlersTransaction) {
        List<Long> ids = app.jobs().enqueueAll(QUEUE, List.of(1, 2), PLAIN.withOrderKey("key"));
        QueueStore store = stores.of(Rows.JOBS);
        ClaimedRow first = store.claim(new ClaimRequest(QUEUE, 1, 5, List.of(new Cursor(Lane.of(0), Position.START))))
                .rows()
                .get(0);
        Settlement done = new Settlement(
                "work",
                1,
                Outcome.DONE,
                List.of(first.id()),
                List.of(first.content().linked()));

        if (inHandlersTransaction) {
            app.transactions().executeWithoutResult(any -> store.completeInTransaction(done, false));
        } else {
            store.settle(List.of(done));
        }

        assertThat(list(tx -> new TodoRepository(tx, "ORDER_KEY").takeDue(9)))
                .isEqualTo(app.job(ids.get(1)).status() == JobStatus.READY ? List.of() : List.of("work/key"));
    }

    @Test
    void scansFindEachLaneAndQueueAndTheTablesThatHaveRows() {
        List<String> watched = List.of("{rowcall_group}", OrderKeyRepository.ANY);
        assertThat(list(tx -> List.copyOf(new DetailsRepository(tx).withRows(watched, Duration.ZERO))))
                .isEmpty();
        insert(
                new NewJob("1", null, PLAIN.withPriority(Integer.MIN_VALUE)),
                new NewJob("1", null, PLAIN.withPriority(7).withDelay(Duration.ofHours(1))));
        app.jobs().enqueueAll("work-2", List.of(1, 2), PLAIN.withOrderKey("key"));
        JobTable jobs = app.bean(Jobs.class).tables().jobs();

        assertThat(list(tx -> jobs.poll(tx, List.of(QUEUE))))
                .extracting(hint -> hint.lane().number(), Hint::isDue)
                .containsExactlyInAnyOrder(tuple((long) Integer.MIN_VALUE, true), tuple(7L, false));
        assertThat(list(tx -> List.copyOf(JobScanRepository.of(tx).queues())))
                .containsExactlyInAnyOrder(QUEUE, "work-2");
        assertThat(in(tx -> ScanRepository.of(tx).depths(jobs, List.of(QUEUE, "work-2")))
                        .get("work-2"))
                .containsEntry("READY", 1L)
                .containsEntry("WAITING", 1L)
                .containsEntry("DONE", 0L);
        assertThat(list(tx -> List.copyOf(new DetailsRepository(tx).withRows(watched, Duration.ZERO))))
                .containsExactly(OrderKeyRepository.ANY);
    }

    @Test
    void listsGoOnFromAPlace() {
        List<Long> ids = insert(
                new NewJob("1", null, PLAIN.withPriority(1)),
                new NewJob("2", null, PLAIN.withPriority(1)),
                unique("key"));
        JobLine.Bookmark first = list(tx -> new JobSearchRepository(tx).ready(JobFilter.all(), QUEUE, null, 1))
                .get(0)
                .place();

        assertThat(list(tx -> new JobSearchRepository(tx).ready(JobFilter.all(), QUEUE, first, 5)))
                .extracting(JobLine::id)
                .isEqualTo(ids.subList(1, 3));
        assertThat(list(tx -> new JobSearchRepository(tx)
                        .byKey(JobFilter.all().withStatus(JobStatus.READY), "key", Long.MAX_VALUE, 5)))
                .extracting(JobLine::id)
                .containsExactly(ids.get(2));
        assertThat(list(tx -> new JobSearchRepository(tx)
                        .byKey(JobFilter.all().withQueue("other"), "key", Long.MAX_VALUE, 5)))
                .isEmpty();
        ids.forEach(app.jobs()::cancel);
        JobLine.Bookmark latest = list(tx ->
                        new JobSearchRepository(tx).latest(JobFilter.all(), JobStatus.CANCELLED, QUEUE, null, 1))
                .get(0)
                .place();
        assertThat(list(tx ->
                        new JobSearchRepository(tx).latest(JobFilter.all(), JobStatus.CANCELLED, QUEUE, latest, 5)))
                .extracting(JobLine::id)
                .containsExactly(ids.get(1), ids.get(0));
    }

    @Test
    void retentionDeletesOnlyWhatHasEndedAndIsOldEnough() {
        List<Long> ids = insert(new NewJob("1", null, PLAIN), new NewJob("2", null, PLAIN));
        app.jobs().cancel(ids.get(0));

        assertThat(app.jobs().purge(QUEUE, JobStatus.CANCELLED, Duration.ofHours(1)))
                .isZero();
        assertThat(app.jobs().purge(QUEUE, JobStatus.CANCELLED, Duration.ZERO)).isOne();
        assertThat(list(tx -> new JobSearchRepository(tx).idsOf(QUEUE))).containsExactly(ids.get(1));
    }

    @Test
    void aTickMovesOnOnceAndAnUnchangedScheduleKeepsItsTime() {
        Instant first = Instant.parse("2030-01-01T00:00:00Z");
        ScheduleRepository.Schedule schedule =
                new ScheduleRepository.Schedule(QUEUE, "1", null, 0, false, "@daily", "UTC", "tenant", null);

        in(tx -> new ScheduleRepository(tx).save("daily", schedule, first));
        in(tx -> new ScheduleRepository(tx).save("daily", schedule, first.plusSeconds(9)));

        ScheduleRepository.Tick tick = list(tx -> new ScheduleRepository(tx)
                        .ticksAfter(new ScheduleRepository.Tick("", Instant.EPOCH, Instant.EPOCH, 0), List.of(), 5))
                .get(0);
        assertThat(tick.at()).isEqualTo(first);
        assertThat(is(tx -> new ScheduleRepository(tx).lock(List.of(tick)).containsKey("daily")
                        && new ScheduleRepository(tx)
                                .moveOnIfAt(List.of(tick), same -> first.plusSeconds(1))
                                .contains(tick)))
                .isTrue();
        assertThat(is(tx -> new ScheduleRepository(tx)
                        .moveOnIfAt(List.of(tick), same -> first.plusSeconds(2))
                        .contains(tick)))
                .isFalse();
        assertThat(is(tx -> new ScheduleRepository(tx).find("daily").equals(Optional.of(schedule))
                        && new ScheduleRepository(tx).delete("daily")))
                .isTrue();
    }

    @Test
    void aDuplicateLeavesTheTransactionUsable() {
        assertThat(list(tx -> List.of(
                        new GateRepository(tx).setPaused(QUEUE, null, true),
                        new GateRepository(tx).setPaused(QUEUE, null, true),
                        new TopicRepository(tx).subscribe("news", QUEUE),
                        new TopicRepository(tx).subscribe("news", QUEUE),
                        new GateRepository(tx).find(QUEUE, null).paused())))
                .containsExactly(true, false, true, false, true);
    }

    @Test
    void aLimitsRowIsMadeWhenItIsFirstLocked() {
        PaceRepository.Pace pace = in(tx -> {
            new PaceRepository(tx).lockAndRead(QUEUE);
            new PaceRepository(tx).setNextStart(QUEUE, 7);
            return new PaceRepository(tx).lockAndRead(QUEUE);
        });

        assertThat(pace.nextStart()).isEqualTo(7);
        assertThat(Instant.EPOCH.plusNanos(pace.now()))
                .isBetween(Instant.now().minusSeconds(60), Instant.now().plusSeconds(1));
    }

    @Test
    void aNodesReportIsReplacedAndCountsAreSummed() {
        NodeRepository.Count count = new NodeRepository.Count(QUEUE, 5, 2, 1);
        List<NodeRepository.Heartbeat> nodes = list(tx -> {
            new NodeRepository(tx).report("id", "north", "{}");
            new NodeRepository(tx).report("id", "north", "[]");
            new NodeRepository(tx).addCounts(List.of(count, count), 0);
            return new NodeRepository(tx).seenWithin(Duration.ofMinutes(1));
        });

        assertThat(nodes).extracting(NodeRepository.Heartbeat::report).containsExactly("[]");
        assertThat(list(tx -> new NodeRepository(tx).counts(5, 6)))
                .containsExactly(new NodeRepository.Count(QUEUE, 5, 4, 2));
    }

    private static List<Long> insert(NewJob... jobs) {
        return in(tx -> insert(tx, jobs));
    }

    private static List<Long> insert(Transaction tx, NewJob... jobs) {
        EnqueueRepository.Origin origin = new EnqueueRepository.Origin("test", null, Optional::empty);
        return Stream.of(jobs)
                .map(List::of)
                .flatMap(job -> (job.get(0).uniqueKey() == null
                                ? EnqueueRepository.of(tx)
                                        .insert(QUEUE, origin, job)
                                        .hints()
                                : UniqueJobRepository.of(tx).insert(QUEUE, origin, job))
                        .stream())
                .map(place -> place.from().id())
                .toList();
    }

    private static NewJob unique(String key) {
        return new NewJob("1", null, PLAIN.withUniqueKey(key));
    }

    private static OrderKeyRepository.Line line() {
        return list(tx -> new OrderKeyRepository(tx).lines(QUEUE, List.of("key")))
                .get(0);
    }

    private static boolean is(Function<Transaction, Boolean> work) {
        return in(work);
    }

    private static <T> List<T> list(Function<Transaction, List<T>> work) {
        return in(work);
    }
}
