package dev.rowcall.store;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which table each queue lives in: the job table, unless another holds that one queue. */
public record QueueTables(QueueTable jobs, Map<String, QueueTable> others) {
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
