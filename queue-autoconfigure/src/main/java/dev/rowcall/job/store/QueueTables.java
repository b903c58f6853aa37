package dev.rowcall.job.store;

import dev.rowcall.store.queue.QueueTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which table each queue lives in: the job table, unless another holds that one queue. */
public record QueueTables(JobTable jobs, Map<String, QueueTable> others) {

    public static QueueTables of(JobTable jobs, List<QueueTable> all) {
        Map<String, QueueTable> others = new HashMap<>();
        all.forEach(table -> table.onlyQueue().ifPresent(queue -> others.put(queue, table)));
        return new QueueTables(jobs, Map.copyOf(others));
    }

    public QueueTable of(String queue) {
        return others.getOrDefault(queue, jobs);
    }

    public boolean holdsJobs(String queue) {
        return !others.containsKey(queue);
    }

    public List<QueueTable> all() {
        return Stream.concat(Stream.of(jobs), others.values().stream()).toList();
    }
}
