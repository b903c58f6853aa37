package dev.rowcall.workflow;

import dev.rowcall.ChildJob;
import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo.Kind;
import dev.rowcall.StepInfo.State;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.job.Results;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.job.store.ResultRepository;
import dev.rowcall.workflow.store.Step;
import dev.rowcall.workflow.store.WaitRepository;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.springframework.core.ParameterizedTypeReference;

/** One run's calls that are about its children. */
final class ChildCalls {
    /**
     * While other children go on, one child's end wakes the workflow only after so long for each that it has. A replay costs far less than
     * that, so replays cannot pile up however many children end.
     */
    private static final Duration BETWEEN_REPLAYS_PER_CHILD = Duration.ofMillis(5);

    private final Children children;
    private final Attempt attempt;
    private final Records records;
    private final Calls calls;
    private final StepValues values;
    private final RunEnd end;
    private final List<Child> enqueued = new ArrayList<>();

    ChildCalls(Children children, Attempt attempt, Records records, Calls calls, StepValues values, RunEnd end) {
        this.children = children;
        this.attempt = attempt;
        this.records = records;
        this.calls = calls;
        this.values = values;
        this.end = end;
    }

    ChildJob enqueue(String name, String queue, Object payload, JobOptions options) {
        Step.Key key = calls.enter(name, Kind.CHILD);
        Optional<Step> step = records.find(key)
                .or(() -> calls.current(key, Kind.CHILD).map(begun -> start(begun, queue, payload, options)));
        long id = step.flatMap(Step::childId).orElse(0L);
        if (step.filter(Step::redo).isPresent() && !attempt.workflow().stage().undoes()) {
            records.save(tx -> {
                children.retry(tx, id);
                return records.begin(key, Kind.CHILD).withChild(id);
            });
        }

        LinkedJob own = attempt.content().linked();
        Child child = new Child(
                key,
                id,
                own != null
                        && queue.equals(attempt.queue())
                        && options.orderKey()
                                .filter(order -> order.equals(own.orderKey()))
                                .isPresent());
        enqueued.add(child);
        return child;
    }

    ChildJob awaitAny(String name, Collection<? extends ChildJob> given) {
        Step.Key key = calls.enterRace(name);
        if (given == null || given.isEmpty() || !given.stream().allMatch(Child.class::isInstance)) {
            throw end.invalid("The race '" + name + "' needs some of this workflow's children");
        }
        List<Child> runners = given.stream().map(Child.class::cast).toList();
        return race(key, runners, race -> race)
                .map(race -> runners.stream()
                        .filter(child -> race.winner().equals(Optional.of(child.key.name())))
                        .findFirst()
                        .orElseThrow(
                                () -> end.invalid("The child that has won '" + name + "' is no longer in that race")))
                .orElse(runners.get(0));
    }

    /** A cancelled workflow is parked so from the start, but someone may have made it due. */
    void awaitAllCancelled() {
        if (firstOpen().isPresent()) {
            throw end.with(new Outcome.Parked(null, attempt.time(), null, attempt.time(), List.of()));
        }
    }

    /** Returns once all that it has enqueued have ended. */
    void awaitAll() {
        for (Child child : enqueued) {
            if (child.behindItsParent
                    && !calls.isDismissed(child.key)
                    && !records.find(child.key).orElseThrow().hasEnded()) {
                throw child.cannotStart();
            }
        }
        firstOpen().ifPresent(child -> {
            throw park(child, List.of());
        });
    }

    private Optional<Step> firstOpen() {
        return records.all().stream()
                .filter(step -> step.childId().isPresent() && !step.hasEnded())
                .findFirst();
    }

    private Step start(Step begun, String queue, Object payload, JobOptions options) {
        NewJob child = end.withCodec(() -> children.prepare(queue, payload, options, attempt));
        Step started = records.save(tx -> begun.withChild(children.start(tx, attempt.id(), queue, child)));
        attempt.workflow().advanced();
        return started;
    }

    /** Returns the record once it has ended. */
    private Optional<Step> race(Step.Key key, List<Child> runners, UnaryOperator<Step> withDeadline) {
        return calls.current(key, Kind.CHILD)
                .map(step -> calls.tell(step.hasEnded() ? step : decide(withDeadline.apply(step), runners)));
    }

    /** It asks the children's own rows, since the outcome of the first to end need not be the first to be copied. */
    private Step decide(Step race, List<Child> runners) {
        if (runners.stream().allMatch(child -> child.behindItsParent)) {
            throw runners.get(0).cannotStart();
        }
        boolean overdue = race.dueAt()
                .filter(deadline -> !attempt.time().isBefore(deadline))
                .isPresent();
        Step after = records.save(tx -> {
            WaitRepository waits = new WaitRepository(tx);
            waits.copyOutcomes(
                    waits.endedChildren(runners.stream().map(Child::id).toList()));
            return records
                    .readAgain(
                            tx,
                            runners.stream()
                                    .map(child -> records.find(child.key).orElseThrow())
                                    .toList())
                    .stream()
                    .filter(child -> child.endedAt()
                            .filter(at -> !at.isAfter(race.dueAt().orElse(Instant.MAX)))
                            .isPresent())
                    .min(Comparator.comparing((Step child) -> child.endedAt().orElseThrow())
                            .thenComparingInt(Step::place))
                    .map(first -> race.wonBy(first.name(), attempt.time(), null))
                    .orElse(overdue ? race.ended(State.TIMED_OUT, attempt.time(), null) : race);
        });
        if (!after.hasEnded()) {
            throw park(after, runners.stream().map(child -> child.key.name()).toList());
        }
        return after;
    }

    private Suspension park(Step wait, List<String> race) {
        Instant now = attempt.time();
        return end.with(new Outcome.Parked(
                wait.name(),
                now,
                wait.dueAt().orElse(null),
                now.plus(BETWEEN_REPLAYS_PER_CHILD.multipliedBy(enqueued.size())),
                race));
    }

    private final class Child implements ChildJob {
        private final Step.Key key;
        private final long id;
        private final boolean behindItsParent;

        Child(Step.Key key, long id, boolean behindItsParent) {
            this.key = key;
            this.id = id;
            this.behindItsParent = behindItsParent;
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public <T> T await(ParameterizedTypeReference<T> type) {
            Optional<Step> done = done();
            if (done.filter(step -> step.bytes() == 0).isPresent()) {
                throw Results.noResult(id, new ResultRepository.State(JobStatus.DONE, null, null));
            }
            return values.of(done, type.getType());
        }

        @Override
        public void await() {
            done();
        }

        @Override
        public boolean await(Duration timeout) {
            return await(Deadline.after(timeout));
        }

        @Override
        public boolean await(Instant deadline) {
            return await(Deadline.at(deadline));
        }

        @Override
        public void cancel() {
            calls.checkCaller(key.name());
            calls.dismiss(key);
            if (!attempt.workflow().stage().undoes()
                    && !records.find(key).orElseThrow().hasEnded()) {
                records.change(tx -> children.changes().cancel(tx, List.of(id)));
            }
        }

        private boolean await(Deadline deadline) {
            Optional<Step> won = race(calls.enterWaitFor(key), List.of(this), wait -> deadline.applyTo(wait, end))
                    .filter(wait -> wait.winner().isPresent());
            // A retry of the job may have begun the child anew since, which then needs another wait.
            boolean outdated = won.filter(wait -> records.find(key)
                            .orElseThrow()
                            .startedAt()
                            .isAfter(wait.endedAt().orElseThrow()))
                    .isPresent();
            return outdated ? await(deadline) : won.flatMap(ended -> done()).isPresent();
        }

        private Optional<Step> done() {
            calls.checkCaller(key.name());
            if (behindItsParent) {
                throw cannotStart();
            }
            return calls.current(key, Kind.CHILD).map(this::ifDone);
        }

        private Suspension cannotStart() {
            return end.invalid("The child '" + key.name()
                    + "' has the workflow's own order key, so it cannot start while it is awaited");
        }

        private Step ifDone(Step step) {
            if (!step.hasEnded()) {
                throw park(step, List.of());
            }
            if (calls.tell(step).state() == State.DONE) {
                return step;
            }
            String error = step.error().orElse(null);
            throw Results.noResult(
                    id,
                    WaitRepository.DELETED.equals(error)
                            ? null
                            : new ResultRepository.State(
                                    JobStatus.valueOf(step.state().name()), null, error));
        }
    }
}
