package dev.rowcall.schedules.store;

import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Repository;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.jdbc.Arguments;
import dev.rowcall.store.jdbc.ResultRow;
import dev.rowcall.store.jdbc.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.ConcurrencyFailureException;

/** The rows of {@code rowcall_schedule}. */
public final class ScheduleRepository extends Repository {

    public static final String DUE_SOON = "{rowcall_schedule} where next_run_at <= {now + ? ms}";

    private static final String TICKS = """
            select name, next_run_at, {now}, octet_length(payload) from {rowcall_schedule}
            where (not annotated or name {in ?}) and {(next_run_at, name) > ?} order by next_run_at, name limit ?
            """;

    /** The time is no way into its index, where all schedules may have the same. */
    private static final String MOVE_ON =
            "update {rowcall_schedule by id} set next_run_at = ? where name {in ?} and next_run_at is not null and nullif(next_run_at, ?) is null";

    private static final String FIND = """
            select queue, payload, headers, priority, annotated, recurrence, time_zone, partition_key, last_job, name
            from {rowcall_schedule by id} where name\s""";

    private static final String INSERT = """
            insert into {rowcall_schedule} (next_run_at, recurrence, time_zone, name, queue, annotated, priority)
            values (?, ?, ?, ?, '', false, 0) {or lock by name}
            """;

    private static final String REPLACE = """
            update {rowcall_schedule} set queue = ?, payload = ?, headers = ?, priority = ?, partition_key = ?, annotated = ?, recurrence = ?, time_zone = ?
            where name = ?
            """;

    private static final String SET_TICK =
            "update {rowcall_schedule} set next_run_at = ? where name = ? and next_run_at ";

    private static final String TAGGED =
            "name in (select t.name from {rowcall_schedule_tag} t where t.tag = ?) and headers like ? escape '!'";

    private static final String LIST = """
            select name, queue, recurrence, time_zone, next_run_at, last_job, {now} from {rowcall_schedule}
            where name > ? and (lower(name) like lower({? as varchar(500)}) escape '!' or lower(queue) like lower({? as varchar(500)}) escape '!') %s
            order by name limit ?
            """;

    /**
     * A schedule, and the job that each of its ticks enqueues. One from an annotation is fired only by nodes that have that.
     *
     * @param lastJob of an interval, until its end has been seen
     */
    public record Schedule(
            String queue,
            @Nullable String payload,
            @Nullable String headers,
            int priority,
            boolean annotated,
            String recurrence,
            String zone,
            @Nullable String partition,
            @Nullable Long lastJob) {}

    /** A schedule's next tick, the database's time when that was read, and the size of its payload. */
    public record Tick(String name, Instant at, Instant now, int bytes) {}

    /** A schedule in a list. A paused one has no next tick. */
    public record Line(
            String name,
            String queue,
            String recurrence,
            String zone,
            @Nullable Instant tick,
            boolean hasLastJob,
            Instant now) {}

    public ScheduleRepository(Transaction tx) {
        super(tx);
    }

    /** An unchanged schedule keeps its next tick, so that one that was missed during a restart still fires. A paused one stays so. */
    public boolean save(String name, Schedule schedule, Instant first) {
        sql.insertIfAbsent(INSERT, first, schedule.recurrence(), schedule.zone(), name);
        sql.update(
                SET_TICK + "is not null and (recurrence <> ? or time_zone <> ?)",
                first,
                name,
                schedule.recurrence(),
                schedule.zone());
        return sql.update(
                        REPLACE,
                        schedule.queue(),
                        schedule.payload(),
                        schedule.headers(),
                        schedule.priority(),
                        schedule.partition(),
                        schedule.annotated(),
                        schedule.recurrence(),
                        schedule.zone(),
                        name)
                == 1;
    }

    public boolean delete(String name) {
        sql.strings("select tag from {rowcall_schedule_tag} where name = ?", name)
                .forEach(tag -> deleteTag(name, tag));
        return sql.latest().delete("from {rowcall_schedule} where name = ?", name);
    }

    /** Deletes those from annotations that no node has fired for so long. */
    public int deleteAbandoned(Duration unfired) {
        String abandoned = " where annotated and next_run_at < {now + ? ms}";
        List<String> names = sql.strings("select name from {rowcall_schedule}" + abandoned, -unfired.toMillis());
        return names.isEmpty()
                ? 0
                : sql.update(
                        "{delete from rowcall_schedule by id}" + abandoned + " and name {in ?}",
                        -unfired.toMillis(),
                        Sql.texts(names));
    }

    public Optional<Schedule> find(String name) {
        return sql.latest().first(FIND + "= ?", ScheduleRepository::read, name);
    }

    /** Returns false if there is no such schedule, or it is paused. */
    public boolean pause(String name) {
        return find(name).isPresent() && sql.update(SET_TICK + "is not null", null, name) == 1;
    }

    /** Locks the schedule, and returns it as it is then. */
    public Optional<Schedule> lock(String name) {
        return find(name)
                .filter(found ->
                        sql.update("update {rowcall_schedule} set priority = priority where name = ?", name) == 1)
                .flatMap(locked -> find(name));
    }

    public boolean resumeIfPaused(String name, Instant first) {
        return sql.update(SET_TICK + "is null", first, name) == 1;
    }

    /** In the order of their times. Of the schedules from annotations it takes only those that are named. */
    public List<Tick> ticksAfter(Tick last, Collection<String> annotated, int limit) {
        return sql.query(
                TICKS,
                row -> new Tick(row.text(1), row.time(2), row.time(3), row.integer(4)),
                Sql.texts(annotated),
                Arguments.pair(last.at(), last.name()),
                limit);
    }

    /** In the order of their names. */
    public List<Line> after(String text, Optional<String> tag, String name, int limit) {
        Stream<Object> ofTag = tag.stream().flatMap(its -> Stream.of(its, containing(StoredTags.marking(its))));
        return sql.query(
                LIST.formatted(tag.isEmpty() ? "" : "and " + TAGGED),
                row -> new Line(
                        row.text(1),
                        row.text(2),
                        row.text(3),
                        row.text(4),
                        row.timeOrNull(5),
                        row.numberOrNull(6) != null,
                        row.time(7)),
                Stream.of(Stream.of(name, containing(text), containing(text)), ofTag, Stream.of(limit))
                        .flatMap(values -> values)
                        .toArray());
    }

    /** For the index. The schedule's headers decide, so a row too many does no harm. */
    public void addTags(String name, Set<String> tags) {
        tags.forEach(tag -> sql.insertIfAbsent(
                "insert into {rowcall_schedule_tag} (name, tag) values (?, ?) {or lock by tag}", name, tag));
    }

    public void deleteTagged(String tag) {
        sql.strings("select name from {rowcall_schedule} where " + TAGGED, tag, containing(StoredTags.marking(tag)))
                .forEach(this::delete);
        sql.strings("select name from {rowcall_schedule_tag by by_name} where tag = ?", tag)
                .forEach(name -> deleteTag(name, tag));
    }

    /** Those that no annotation has made. */
    public void move(String from, String to) {
        List<String> names = sql.strings("select name from {rowcall_schedule} where queue = ? and not annotated", from);
        sql.update("update {rowcall_schedule by id} set queue = ? where name {in ?}", to, Sql.texts(names));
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
        sql.update(SET_TICK + "< ?", nextRun, name, nextRun);
    }

    /** By the schedule's name. */
    public void setLastJobs(Map<String, Optional<Long>> jobs) {
        sql.batch("update {rowcall_schedule} set last_job = ? where name = ?", jobs.entrySet(), job ->
                new Object[] {job.getValue().orElse(null), job.getKey()});
    }

    private void deleteTag(String name, String tag) {
        sql.update("delete from {rowcall_schedule_tag} where name = ? and tag = ?", name, tag);
    }

    private static Object names(List<Tick> ticks) {
        return Sql.texts(ticks.stream().map(Tick::name).toList());
    }

    private static Schedule read(ResultRow row) throws SQLException {
        return new Schedule(
                row.text(1),
                row.textOrNull(2),
                row.textOrNull(3),
                row.integer(4),
                row.flag(5),
                row.text(6),
                row.text(7),
                row.textOrNull(8),
                row.numberOrNull(9));
    }
}
