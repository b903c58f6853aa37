package dev.rowcall.store;

import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;

/** The rows of {@code rowcall_schedule}. */
public final class ScheduleRepository {

    private static final String TICKS = """
            select name, next_run_at, {now}, octet_length(payload) from {rowcall_schedule}
            where (not annotated or name {in ?}) and {(next_run_at, name) > ?}
            order by next_run_at, name limit ?
            """;
    private static final String FIND =
            "select queue, payload, headers, priority, annotated, cron, time_zone, name from {rowcall_schedule by id} where name ";

    private static final String INSERT = """
            insert into {rowcall_schedule} (next_run_at, queue, payload, headers, priority, annotated, cron, time_zone, name)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?) {or lock by name}
            """;

    /** An unchanged schedule keeps its next run, so that a tick that was missed during a restart still fires. */
    private static final String UPDATE = """
            update {rowcall_schedule} set next_run_at = case when cron = ? and time_zone = ? then next_run_at else ? end,
                queue = ?, payload = ?, headers = ?, priority = ?, annotated = ?, cron = ?, time_zone = ?
            where name = ?
            """;

    /** The time is no way into its index, where all schedules may have the same. */
    private static final String MOVE_ON =
            "update {rowcall_schedule by id} set next_run_at = ? where name {in ?} and nullif(next_run_at, ?) is null";

    /** A schedule, and the job that each of its ticks enqueues. One from an annotation is fired only by nodes that have that. */
    public record Schedule(
            String queue,
            String payload,
            @Nullable String headers,
            int priority,
            boolean annotated,
            String cron,
            String zone) {}

    /** A schedule's next run, the database's time when that was read, and the size of its payload. */
    public record Tick(String name, Instant at, Instant now, int bytes) {}

    private final Sql sql;

    ScheduleRepository(Sql sql) {
        this.sql = sql;
    }

    public boolean save(String name, Schedule schedule, Instant nextRun) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(
                nextRun,
                schedule.queue(),
                schedule.payload(),
                schedule.headers(),
                schedule.priority(),
                schedule.annotated(),
                schedule.cron(),
                schedule.zone(),
                name));
        sql.insertIfAbsent(INSERT, values.toArray());
        values.addAll(0, List.of(schedule.cron(), schedule.zone()));
        return sql.update(UPDATE, values.toArray()) == 1;
    }

    public boolean delete(String name) {
        return sql.latest().delete("from {rowcall_schedule} where name = ?", name);
    }

    public Optional<Schedule> find(String name) {
        return sql.first(FIND + "= ?", ScheduleRepository::read, name);
    }

    /** In the order of their times. Of the schedules from annotations it takes only those that are named. */
    public List<Tick> ticksAfter(Tick last, Collection<String> annotated, int limit) {
        return sql.query(
                TICKS,
                row -> new Tick(row.text(1), row.time(2), row.time(3), row.integer(4)),
                Sql.texts(annotated),
                Sql.pair(last.at(), last.name()),
                limit);
    }

    public List<ScheduleState> next(int limit) {
        return sql.query(
                "select name, queue, cron, time_zone, next_run_at, {now + ? ms} from {rowcall_schedule} order by next_run_at, name limit ?",
                row -> new ScheduleState(
                        row.text(1),
                        row.text(2),
                        row.text(3),
                        row.text(4),
                        row.time(5),
                        row.time(5).isBefore(row.time(6))),
                -Duration.ofMinutes(1).toMillis(),
                limit);
    }

    /** By name. It leaves out those that another transaction holds. */
    public Map<String, Schedule> lock(List<Tick> ticks) {
        Map<String, Schedule> locked = new HashMap<>();
        sql.forEach(FIND + "{in ?} {skip locked}", row -> locked.put(row.text(8), read(row)), names(ticks));
        return locked;
    }

    /**
     * Gives each schedule that is still at its tick the next run, and returns those ticks. Those with the same times go together, and it
     * throws if only some of them were still there.
     */
    public List<Tick> moveOnIfAt(List<Tick> ticks, Function<Tick, Instant> nextRun) {
        List<List<Tick>> alike = List.copyOf(ticks.stream()
                .collect(Collectors.groupingBy(tick -> List.of(tick.at(), nextRun.apply(tick))))
                .values());
        int[] counts = sql.batch(MOVE_ON, alike, some -> new Object[] {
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
        sql.update(
                "update {rowcall_schedule} set next_run_at = ? where name = ? and next_run_at < ?",
                nextRun,
                name,
                nextRun);
    }

    private static Object names(List<Tick> ticks) {
        return Sql.texts(ticks.stream().map(Tick::name).toList());
    }

    private static Schedule read(ResultRow row) throws SQLException {
        return new Schedule(
                row.text(1), row.text(2), row.textOrNull(3), row.integer(4), row.flag(5), row.text(6), row.text(7));
    }
}
