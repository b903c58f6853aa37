package dev.rowcall.job;

import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.store.Database;
import dev.rowcall.store.queue.QueueTable;
import dev.rowcall.store.schema.SchemaPart;
import java.util.function.Function;

/** A bean for a feature with a queue table of its own, which each database then gets. */
public interface TableFeature {

    /** The table comes first, since the engine is built with it. */
    record Opened(QueueTable table, Function<Jobs, Feature> feature) {}

    SchemaPart schema();

    Opened open(Database database, DatabaseRef which);
}
