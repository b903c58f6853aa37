package dev.rowcall.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.engine.port.ClaimRequest;
import dev.rowcall.engine.port.ClaimedRow;
import dev.rowcall.engine.port.Cursor;
import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.engine.port.Settlement;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Rows;
import dev.rowcall.testsupport.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeTry;

/** Runs random sequences of operations on the real store and on {@link JobModel}, and compares them after each. */
class JobModelTest implements AutoCloseable {

    enum Kind {
        ENQUEUE,
        CLAIM,
        RENEW,
        EXPIRE,
        RECOVER,
        MARK,
        SETTLE,
        COMPLETE,
        RETRY,
        CANCEL
    }

    /** The numbers choose among what exists by then, so that any sequence is valid. */
    record Step(Kind kind, int which, int how) {}

    /** A claim on a job, kept after it has ended so that former owners go on writing. */
    record Held(long lease, long id) {}

    private static final List<Outcome> OUTCOMES = List.of(
            Outcome.DONE,
            Outcome.RELEASED,
            new Outcome.Failed("error"),
            new Outcome.Retry(Duration.ZERO, "error"),
            new Outcome.Retry(Duration.ofHours(1), "error"));

    private final TestDatabase database = new TestDatabase();
    private final App app = new App(database.url(), "rowcall.worker.enabled=false", "rowcall.lease=1h");
    private final QueueStore store = new Stores(app).of(Rows.JOBS);
    private final LeaseStore leases = new Stores(app).leases();
    private final List<Held> claims = new ArrayList<>();
    private JobModel model;

    @BeforeTry
    void empty() {
        app.jdbc().execute("delete from rowcall_job; delete from rowcall_lease");
        claims.clear();
        model = new JobModel();
        apply(new Step(Kind.ENQUEUE, 0, 1));
        apply(new Step(Kind.CLAIM, 0, 0));
    }

    @Override
    public void close() {
        leases.disconnect();
        app.close();
        database.close();
    }

    @Provide
    Arbitrary<List<Step>> sequences() {
        Arbitrary<Integer> choice = Arbitraries.integers().between(0, 14);
        return Combinators.combine(Arbitraries.of(Kind.class), choice, choice)
                .as(Step::new)
                .list()
                .ofMinSize(20)
                .ofMaxSize(80);
    }

    @Property(seed = "20261225", tries = 100)
    void theStoreDoesWhatTheModelDoes(@ForAll("sequences") List<Step> steps) {
        for (Step step : steps) {
            apply(step);
            assertThat(stored())
                    .as("after " + step)
                    .isEqualTo(
                            model.jobs.values().stream().map(Object::toString).toList());
        }
    }

    private void apply(Step step) {
        if (step.kind() == Kind.ENQUEUE) {
            enqueue(step.which() % 3, step.how() % 5 != 0);
        } else if (step.kind() == Kind.CLAIM) {
            claim(step.how() % 3 + 1);
        } else {
            Held held = claims.get(claims.size() - 1 - step.which() % Math.min(claims.size(), 5));
            long job = List.copyOf(model.jobs.keySet()).get(step.which() % model.jobs.size());
            change(step.kind(), held, job, OUTCOMES.get(step.how() % OUTCOMES.size()));
        }
    }

    private void change(Kind kind, Held held, long job, Outcome outcome) {
        long lease = held.lease();
        switch (kind) {
            case RENEW ->
                assertThat(leases.renew(List.of(lease)).contains(lease)).isEqualTo(model.renew(lease));
            case EXPIRE -> {
                app.jdbc().update("update rowcall_lease set expires_at = '2000-01-01' where id = ?", lease);
                model.expire(lease);
            }
            case RECOVER ->
                assertThat(Stream.concat(leases.recoverExpired().stream(), leases.recoverOrphans().stream())
                                .mapToInt(LeaseStore.Recovered::count)
                                .sum())
                        .isEqualTo(model.recover());
            case MARK -> assertThat(store.markStarted(lease, held.id())).isEqualTo(model.markStarted(lease, held.id()));
            case SETTLE ->
                assertThat(store.settle(List.of(new Settlement("work", lease, outcome, List.of(held.id()))))[0] == 1)
                        .isEqualTo(model.settle(lease, held.id(), outcome));
            case COMPLETE ->
                assertThat(app.transactions()
                                .<Boolean>execute(tx -> store.completeInTransaction(
                                        new Settlement("work", lease, Outcome.DONE, List.of(held.id())), false)))
                        .isEqualTo(model.settle(lease, held.id(), Outcome.DONE));
            case RETRY -> assertThat(app.jobs().retry(job)).isEqualTo(model.retry(job));
            default -> assertThat(app.jobs().cancel(job)).isEqualTo(model.cancel(job));
        }
    }

    private void enqueue(int priority, boolean due) {
        JobOptions options = JobOptions.defaults().withPriority(priority).withDelay(Duration.ofHours(due ? 0 : 1));
        model.enqueue(app.jobs().enqueue("work", 1, options), priority, due);
    }

    private void claim(int limit) {
        long lease = claims.size();
        Map<Long, Cursor> lanes = new TreeMap<>(Comparator.reverseOrder());
        store.poll(List.of("work")).stream()
                .filter(Hint::isDue)
                .forEach(hint -> lanes.put(hint.lane().number(), hint.cursor()));

        List<ClaimedRow> rows = store.claim(new ClaimRequest("work", lease, limit, List.copyOf(lanes.values())))
                .rows();

        assertThat(rows.stream().map(ClaimedRow::id).toList()).isEqualTo(model.claim(lease, limit));
        rows.forEach(row -> claims.add(new Held(lease, row.id())));
    }

    private List<String> stored() {
        return app.jdbc().queryForList("""
                select format('%s %s lease=%s attempts=%s recoveries=%s crashes=%s marked=%s', id, status,
                              coalesce(lease_id::text, 'null'), attempts, recoveries, crashes, start_marked::text)
                from rowcall_job order by id""", String.class);
    }
}
