package dev.rowcall.job;

import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.job.store.EndedJob;
import dev.rowcall.job.store.FeatureTables;
import dev.rowcall.job.store.Place;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gates;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The features of one database. They are asked for on each use, since they are built from what asks them. */
public record Features(Supplier<List<Feature>> list) {

    public Stream<Feature> all() {
        return list.get().stream();
    }

    public <T> Stream<T> all(Class<T> kind) {
        return all().filter(kind::isInstance).map(kind::cast);
    }

    public <T> T one(Class<T> kind) {
        return all(kind).findFirst().orElseThrow();
    }

    /** The first answer that any gives. */
    public <T> Optional<T> describe(Function<Feature.Describing, Optional<T>> question) {
        return all(Feature.Describing.class)
                .flatMap(feature -> question.apply(feature).stream())
                .findFirst();
    }

    public Gates gates() {
        return all().flatMap(feature -> feature.gates().stream()).findFirst().orElse(Gates.OPEN);
    }

    /** See {@link Feature#follow}. */
    public void follow(Transaction tx, List<LinkedJob> jobs) {
        if (!jobs.isEmpty()) {
            all().forEach(feature -> feature.follow(tx, jobs));
        }
    }

    /** See {@link FeatureTables#details()}. */
    public List<String> details() {
        return all().flatMap(feature -> feature.tables().details().stream()).toList();
    }

    List<FeatureTables> tables() {
        return all().map(Feature::tables).toList();
    }

    Place rejoin(Transaction tx, EndedJob job) {
        Place place = Place.READY;
        for (Feature feature : list.get()) {
            place = feature.rejoin(tx, job, place);
        }
        return place;
    }
}
