package dev.rowcall.settings;

import dev.rowcall.JobStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How long each queue's ended jobs stay. */
public final class Retentions {

    /** By status. FAILED is absent where such jobs stay for good. */
    private final Map<JobStatus, Duration> usual;

    /** By the queue's name without its hyphens, as an environment variable has it. */
    private final Map<String, Map<JobStatus, Duration>> own = new HashMap<>();

    public Retentions(RowcallProperties properties) {
        usual = overridden(
                overridden(Map.of(), properties.retention(), properties.failedRetention()), properties.defaults());
        properties
                .queues()
                .forEach((name, queue) ->
                        own.merge(key(name), overridden(usual, queue), (earlier, later) -> overridden(earlier, queue)));
        own.values().removeIf(usual::equals);
    }

    public Optional<Duration> of(String queue, JobStatus status) {
        return Optional.ofNullable((own.isEmpty() ? usual : own.getOrDefault(key(queue), usual)).get(status));
    }

    /** Whether its jobs are deleted as they complete. */
    public boolean deletesDone(String queue) {
        return of(queue, JobStatus.DONE).orElseThrow().isZero();
    }

    /** Each that any queue has, by status. */
    public Stream<Map.Entry<JobStatus, Duration>> all() {
        return Stream.concat(Stream.of(usual), own.values().stream())
                .flatMap(rules -> rules.entrySet().stream())
                .distinct();
    }

    private static String key(String queue) {
        return queue.replace("-", "");
    }

    private static Map<JobStatus, Duration> overridden(Map<JobStatus, Duration> rules, QueueProperties queue) {
        return overridden(rules, queue.retention(), queue.failedRetention());
    }

    private static Map<JobStatus, Duration> overridden(
            Map<JobStatus, Duration> rules, @Nullable Duration ended, @Nullable Duration failed) {
        Map<JobStatus, Duration> all = new TreeMap<>(rules);
        Optional.ofNullable(ended)
                .ifPresent(time -> all.putAll(Map.of(JobStatus.DONE, time, JobStatus.CANCELLED, time)));
        Optional.ofNullable(failed).ifPresent(time -> all.put(JobStatus.FAILED, time));
        return all;
    }
}
