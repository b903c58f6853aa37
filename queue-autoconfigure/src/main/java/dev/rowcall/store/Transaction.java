package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.store.jdbc.Savepoints;
import dev.rowcall.store.jdbc.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One transaction, or one call inside the application's. Rules get their repositories from it, and {@link Database} begins and
 * ends it.
 */
public final class Transaction {
    private final Database database;
    private final Sql sql;
    private final List<Runnable> afterCommit = new ArrayList<>();

    Transaction(Database database, Sql sql) {
        this.database = database;
        this.sql = sql;
    }

    /** For repositories alone. */
    public Sql sql() {
        return sql;
    }

    public Database database() {
        return database;
    }

    /** Whether repositories can lock rows here without ever waiting for another transaction. */
    public boolean passesOverLockedRows() {
        return sql.passesOverLockedRows();
    }

    public EnqueueRepository enqueues() {
        return database.dialect().enqueues(sql);
    }

    public ClaimRepository claims(QueueTable table) {
        return new ClaimRepository(this, table);
    }

    public StatusRepository statuses(QueueTable table) {
        return database.dialect().statuses(sql, table);
    }

    /** The status changes that only jobs have. */
    public StatusRepository.Jobs jobStatuses() {
        return new StatusRepository.Jobs(sql);
    }

    public LeaseRepository leases() {
        return new LeaseRepository(sql);
    }

    public RecoveryRepository recovery(QueueTable table) {
        return new RecoveryRepository(sql, table);
    }

    public ScanRepository scans() {
        return database.dialect().scans(sql);
    }

    public JobRepository jobs() {
        return new JobRepository(sql);
    }

    public ResultRepository results() {
        return new ResultRepository(sql);
    }

    public WaitRepository waits() {
        return new WaitRepository(sql);
    }

    public SignalRepository signals() {
        return database.dialect().signals(sql);
    }

    public StepRepository steps() {
        return database.dialect().steps(sql);
    }

    public BelongingsRepository belongings() {
        return new BelongingsRepository(sql);
    }

    public AttemptRepository attempts() {
        return new AttemptRepository(sql);
    }

    public JobSearchRepository jobSearch() {
        return new JobSearchRepository(sql);
    }

    public HindranceRepository hindrances() {
        return new HindranceRepository(sql);
    }

    public BulkRepository bulks() {
        return new BulkRepository(sql);
    }

    public OrderKeyRepository orderKeys() {
        return new OrderKeyRepository(sql);
    }

    public OrderHoldRepository orderHolds() {
        return new OrderHoldRepository(sql);
    }

    public UniqueKeyRepository uniqueKeys() {
        return new UniqueKeyRepository(sql);
    }

    public StoppingRepository stopping() {
        return new StoppingRepository(sql);
    }

    public GroupRepository groups() {
        return new GroupRepository(sql);
    }

    public SuccessorRepository successors(SuccessorRepository.Kind kind) {
        return new SuccessorRepository(sql, kind);
    }

    public PartitionRepository partitions() {
        return database.dialect().partitions(sql);
    }

    public LimitRepository limits() {
        return new LimitRepository(sql);
    }

    public ExpiryRepository expiries() {
        return new ExpiryRepository(sql);
    }

    public OverrideRepository overrides() {
        return new OverrideRepository(sql);
    }

    public ScheduleRepository schedules() {
        return new ScheduleRepository(sql);
    }

    public TopicRepository topics() {
        return new TopicRepository(sql);
    }

    public RetentionRepository retention() {
        return new RetentionRepository(sql);
    }

    public NodeRepository nodes() {
        return new NodeRepository(sql);
    }

    /** The database's time. */
    public Instant now() {
        return sql.now();
    }

    /** Runs the action on this thread once the transaction has committed. */
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Tells the nodes, once the transaction has committed, where it has made rows due. */
    public void announceAfterCommit(Collection<Hint> hints, Consumer<Hint> announcer) {
        Map<Object, Hint> merged = hints.stream().collect(Collectors.toMap(Hint::kind, hint -> hint, Hint::earlier));
        afterCommit(() -> merged.values().forEach(announcer));
    }

    /** Undoes the work's writes if it throws, even where the caller catches the exception and commits. */
    public <T> T allOrNothing(Supplier<T> work) {
        return new Savepoints(sql).allOrNothing(work);
    }

    List<Runnable> afterCommitActions() {
        return afterCommit;
    }
}
