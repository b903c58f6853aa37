package dev.rowcall.tags;

import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.NewJob;
import dev.rowcall.payload.StoredTags;
import dev.rowcall.store.Transaction;
import dev.rowcall.tags.store.TagRepository;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps an index of the jobs' tags. Their headers decide, so a row too many in the index does no harm. */
public record Tags(Jobs jobs) implements Feature, Feature.Describing {

    @Override
    public List<Object> calls() {
        return List.of(new Erasure(jobs));
    }

    @Override
    public FeatureTables tables() {
        return TagRepository.TABLES;
    }

    /** A request that only met the holder of its unique key has not tagged that. */
    @Override
    public void afterInsert(Transaction tx, List<NewJob> stored, List<Long> ids) {
        Map<Long, Set<String>> plain = new TreeMap<>();
        Set<Long> withKeys = new TreeSet<>();
        for (int i = 0; i < ids.size(); i++) {
            NewJob job = stored.get(i);
            if (StoredTags.mayBeIn(job.headers()) && job.uniqueKey() == null) {
                plain.put(ids.get(i), jobs.values().payloads().readTags(job.headers()));
            } else if (StoredTags.mayBeIn(job.headers())) {
                withKeys.add(ids.get(i));
            }
        }
        TagRepository rows = new TagRepository(tx);
        rows.headersOf(withKeys)
                .forEach((id, headers) -> plain.put(id, jobs.values().payloads().readTags(headers)));
        rows.add(plain);
    }

    @Override
    public Optional<List<Long>> tagged(Transaction tx, String tag, long beforeId, int limit) {
        return Optional.of(new TagRepository(tx).jobs(tag, beforeId, limit));
    }
}
