package dev.rowcall.store;

import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;

/**
 * The rows of {@code rowcall_schedule}. A node of the first release reads every schedule whose {@code next_run_at} has come as cron.
 * So an interval has its time in another column, and each column that is not in use holds a time that never comes.
 */
public final class ScheduleRepository extends Repository {

    /** Such a node may have saved a cron expression over an interval, and then left the interval's time. */
    private static final String TICKS = """
            select name, %1$s, {now}, octet_length(payload) from {rowcall_schedule}
            where (not annotated or name {in ?}) and {(%1$s, name) > ?} and %1$s < ? and (%1$s = next_run_at or next_run_at >= ?)
            order by %1$s, name limit ?
            """;

    /** The time is no way into its index, where all schedules may have the same. */
    private static final String MOVE_ON =
            "update {rowcall_schedule by id} set %1$s = ? where name {in ?} and nullif(%1$s, ?) is null";

    private static final String FIND = """
            select queue, payload, headers, priority, annotated, cron, time_zone, nullif(partition_key, ''), last_job, name
            from {rowcall_schedule by id} where name\s""";

    private static final String INSERT = """
            insert into {rowcall_schedule} (next_run_at, interval_at, cron, time_zone, name, queue, payload, annotated, priority)
            values (?, ?, ?, ?, ?, '', '', false, 0) {or lock by name}
            """;

    private static final String SET_JOB = """
            update {rowcall_schedule} set queue = ?, payload = ?, headers = ?, priority = ?, partition_key = ?, annotated = ? where name = ?
            """;

    private static final String SET_TIMES =
            "update {rowcall_schedule} set next_run_at = ?, interval_at = ? where name = ? and ";
    private static final String IF_PAUSED = SET_TIMES + "least(next_run_at, interval_at) >= ?";
    private static final String UNLESS_PAUSED = SET_TIMES + "least(next_run_at, interval_at) < ?";

    private static final String LIST = """
            select name, queue, cron, time_zone, case when next_run_at < ? then next_run_at else interval_at end, last_job, {now}
            from {rowcall_schedule} where name > ? and (lower(name) like lower({? as varchar(500)}) escape '!' or lower(queue) like lower({? as varchar(500)}) escape '!')
            order by name limit ?
            """;

    /** Which column has a schedule's next tick. */
    public enum Timing {
        CRON("next_run_at"),
        INTERVAL("interval_at");

        private final String column;

        Timing(String column) {
            this.column = column;
        }

        private Instant in(Timing other, Instant time) {
            return this == other ? time : JobTable.NEVER;
        }
    }

    /**
     * A schedule, and the job that each of its ticks enqueues. One from an annotation is fired only by nodes that have that.
     *
     * @param lastJob of an interval, until its end has been seen
     */
    public record Schedule(
            String queue,
            String payload,
            @Nullable String headers,
            int priority,
            boolean annotated,
            String cron,
            String zone,
            @Nullable String partition,
            @Nullable Long lastJob) {}

    /** A schedule's next tick, the database's time when that was read, and the size of its payload. */
    public record Tick(String name, Instant at, Instant now, int bytes) {}

    /** A schedule in a list. A paused one has no next tick. */
    public record Line(
            String name,
            String queue,
            String cron,
            String zone,
            @Nullable Instant tick,
            boolean hasLastJob,
            Instant now) {}

    public ScheduleRepository(Transaction tx) {
        super(tx);
    }

    /** An unchanged schedule keeps its next tick, so that one that was missed during a restart still fires. A paused one stays so. */
    public boolean save(String name, Schedule schedule, Timing timing, Instant first) {
        Instant cronAt = timing.in(Timing.CRON, first);
        Instant intervalAt = timing.in(Timing.INTERVAL, first);
        sql.insertIfAbsent(INSERT, cronAt, intervalAt, schedule.cron(), schedule.zone(), name);
        sql.update(
                SET_JOB,
                schedule.queue(),
                schedule.payload(),
                schedule.headers(),
                schedule.priority(),
                Objects.toString(schedule.partition(), ""),
                schedule.annotated(),
                name);
        sql.update(
                UNLESS_PAUSED + " and (cron <> ? or time_zone <> ?)",
                cronAt,
                intervalAt,
                name,
                JobTable.NEVER,
                schedule.cron(),
                schedule.zone());
        return sql.update(
                        "update {rowcall_schedule} set cron = ?, time_zone = ? where name = ?",
                        schedule.cron(),
                        schedule.zone(),
                        name)
                == 1;
    }

    public boolean delete(String name) {
        return sql.latest().delete("from {rowcall_schedule} where name = ?", name);
    }

    public Optional<Schedule> find(String name) {
        return sql.latest().first(FIND + "= ?", ScheduleRepository::read, name);
    }

    /** Returns false if there is no such schedule, or it is paused. */
    public boolean pause(String name) {
        return find(name).isPresent()
                && sql.update(UNLESS_PAUSED, JobTable.NEVER, JobTable.NEVER, name, JobTable.NEVER) == 1;
    }

    /** Locks the schedule, and returns it as it is then. */
    public Optional<Schedule> lock(String name) {
        return find(name)
                .filter(found ->
                        sql.update("update {rowcall_schedule} set priority = priority where name = ?", name) == 1)
                .flatMap(locked -> find(name));
    }

    public boolean resumeIfPaused(String name, Timing timing, Instant first) {
        return sql.update(
                        IF_PAUSED,
                        timing.in(Timing.CRON, first),
                        timing.in(Timing.INTERVAL, first),
                        name,
                        JobTable.NEVER)
                == 1;
    }

    /** In the order of their times. Of the schedules from annotations it takes only those that are named. */
    public List<Tick> ticksAfter(Timing timing, Tick last, Collection<String> annotated, int limit) {
        return sql.query(
                TICKS.formatted(timing.column),
                row -> new Tick(row.text(1), row.time(2), row.time(3), row.integer(4)),
                Sql.texts(annotated),
                Sql.pair(last.at(), last.name()),
                JobTable.NEVER,
                JobTable.NEVER,
                limit);
    }

    /** In the order of their names. */
    public List<Line> after(String text, String name, int limit) {
        return sql.query(
                LIST,
                row -> new Line(
                        row.text(1),
                        row.text(2),
                        row.text(3),
                        row.text(4),
                        row.time(5).isBefore(JobTable.NEVER) ? row.time(5) : null,
                        row.numberOrNull(6) != null,
                        row.time(7)),
                JobTable.NEVER,
                name,
                JobSearchRepository.containing(text),
                JobSearchRepository.containing(text),
                limit);
    }

    /** By name. It leaves out those that another transaction holds. */
    public Map<String, Schedule> lock(List<Tick> ticks) {
        Map<String, Schedule> locked = new HashMap<>();
        sql.forEach(FIND + "{in ?} {skip locked}", row -> locked.put(row.text(10), read(row)), names(ticks));
        return locked;
    }

    /**
     * Gives each schedule that is still at its tick the next one, and returns those ticks. Those with the same times go together, and it
     * throws if only some of them were still there.
     */
    public List<Tick> moveOnIfAt(Timing timing, List<Tick> ticks, Function<Tick, Instant> nextRun) {
        List<List<Tick>> alike = List.copyOf(ticks.stream()
                .collect(Collectors.groupingBy(tick -> List.of(tick.at(), nextRun.apply(tick))))
                .values());
        int[] counts = sql.batch(MOVE_ON.formatted(timing.column), alike, some -> new Object[] {
            nextRun.apply(some.get(0)), names(some), some.get(0).at()
        });
        List<Tick> moved = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] == alike.get(i).size()) {
                moved.addAll(alike.get(i));
            } else if (counts[i] > 0) {
                throw new ConcurrencyFailureException("Another node has fired some of the schedules");
            }
        }
        return moved;
    }

    public void moveOnIfBefore(String name, Instant nextRun) {
        for (Timing timing : Timing.values()) {
            sql.update(
                    "update {rowcall_schedule} set %1$s = ? where name = ? and %1$s < ?".formatted(timing.column),
                    nextRun,
                    name,
                    nextRun);
        }
    }

    /** By the schedule's name. */
    public void setLastJobs(Map<String, Optional<Long>> jobs) {
        sql.batch("update {rowcall_schedule} set last_job = ? where name = ?", jobs.entrySet(), job ->
                new Object[] {job.getValue().orElse(null), job.getKey()});
    }

    private static Object names(List<Tick> ticks) {
        return Sql.texts(ticks.stream().map(Tick::name).toList());
    }

    private static Schedule read(ResultRow row) throws SQLException {
        return new Schedule(
                row.text(1),
                row.text(2),
                row.textOrNull(3),
                row.integer(4),
                row.flag(5),
                row.text(6),
                row.text(7),
                row.textOrNull(8),
                row.numberOrNull(9));
    }
}
