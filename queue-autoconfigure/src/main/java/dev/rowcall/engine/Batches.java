package dev.rowcall.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Splits a claim into the calls of its handler. */
final class Batches {
    private Batches() {}

    /** A row that has failed or been recovered runs alone, so that it cannot take others with it again. */
    static List<List<Attempt>> of(List<Attempt> attempts, QueueDefinition queue) {
        int size = queue.settings().batch();
        List<List<Attempt>> batches = new ArrayList<>();
        Map<Object, List<Attempt>> filling = new HashMap<>();
        for (Attempt attempt : attempts) {
            if (size == 1 || attempt.attempt() > 1 || attempt.row().recoveries() > 0) {
                batches.add(List.of(attempt));
                continue;
            }
            Object kind = queue.handler().kindOf(attempt);
            List<Attempt> batch = filling.get(kind);
            if (batch == null || batch.size() == size) {
                batch = new ArrayList<>();
                filling.put(kind, batch);
                batches.add(batch);
            }
            batch.add(attempt);
        }
        return batches;
    }
}
