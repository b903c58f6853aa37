package dev.rowcall.workflow;

import dev.rowcall.JobContext;
import dev.rowcall.JobInfo;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.JobSteps;
import dev.rowcall.listener.Binding;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerMethod;
import dev.rowcall.listener.WorkflowRunner;
import dev.rowcall.store.Transaction;
import dev.rowcall.workflow.store.SignalRepository;
import dev.rowcall.workflow.store.WaitRepository;
import dev.rowcall.workflow.store.WorkflowRepository;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.transaction.PlatformTransactionManager;

/** Workflows: listeners with steps, waits, signals, children and compensations. */
public final class Workflows implements Feature, Feature.Describing, Feature.Timed, ListenerAdapter, WorkflowRunner {

    private final WorkflowWaits waits;
    private final Signals signals;
    private final SignalListeners listeners;
    private final RunServices services;
    private final Histories histories = new Histories();

    public Workflows(Jobs jobs) {
        waits = new WorkflowWaits(jobs);
        SignalTypes signalTypes = new SignalTypes(jobs.values().payloads());
        listeners = new SignalListeners(jobs, signalTypes);
        signals = new Signals(jobs.enqueuer(), jobs.values(), waits.todos(), jobs.engine()::announce);
        services = new RunServices(
                jobs.database(),
                jobs.tables().jobs(),
                jobs.values(),
                signalTypes,
                new Children(jobs.enqueuer(), jobs.changes(), waits.todos()),
                jobs.traces(),
                jobs::enterTransaction,
                new ConcurrentHashMap<>(),
                ConcurrentHashMap.newKeySet());
    }

    @Override
    public Outcome run(
            Attempt attempt, JobContext job, Supplier<PlatformTransactionManager> transactions, Method method)
            throws Exception {
        if (listeners.hears(attempt.queue())) {
            attempt.workflow().followItsEnd();
        }
        History history = histories.take(attempt);
        Outcome outcome = new WorkflowRun(services, transactions, attempt, job, history).run(method);
        if (outcome instanceof Outcome.Parked || outcome instanceof Outcome.Retry) {
            histories.keep(attempt, history);
        }
        return outcome;
    }

    @Override
    public List<Object> calls() {
        return List.of(signals, new States(services.database(), services.values()));
    }

    @Override
    public FeatureTables tables() {
        return WaitRepository.TABLES;
    }

    @Override
    public void follow(Transaction tx, List<LinkedJob> jobs) {
        waits.follow(tx, jobs);
        listeners.follow(tx, jobs);
    }

    @Override
    public Optional<Binding> bind(ListenerMethod method) {
        return listeners.bind(method);
    }

    @Override
    public boolean prepareRetry(Transaction tx, EndedJob job) {
        return job.stage() == Stage.NEW
                || new WaitRepository(tx).prepareRetry(job.linked().id());
    }

    @Override
    public void afterNewRunTime(Transaction tx, List<Long> ids) {
        waits.wake(tx, ids);
    }

    @Override
    public Set<Long> copiesOf(Transaction tx, Set<Long> gone) {
        return new WorkflowRepository(tx).recorded(gone);
    }

    @Override
    public Set<Long> eraseCopies(Transaction tx, Set<Long> gone) {
        return new WorkflowRepository(tx).forgetOutcomesOf(gone);
    }

    @Override
    public Optional<Map<String, String>> signalPayloads(Transaction tx, JobInfo job) {
        return job.waitingFor().map(wait -> new WaitRepository(tx).takes(job.id()));
    }

    @Override
    public Set<Long> undone(Transaction tx, List<Long> ids) {
        return new WorkflowRepository(tx).undone(ids);
    }

    @Override
    public Optional<JobSteps> steps(Transaction tx, long id, boolean hasRecords) {
        return Optional.of(new WaitRepository(tx).describe(id, hasRecords));
    }

    @Override
    public Map<String, Map<String, Long>> counts(Transaction tx, List<String> queues) {
        return Map.of("rowcall.signals.untaken", SignalRepository.of(tx).countUntaken());
    }

    @Override
    public void catchUp() {
        waits.catchUp();
        listeners.catchUp();
    }

    @Override
    public void bringForward(Transaction tx, Duration time) {
        new WaitRepository(tx).bringForward(time);
    }
}
