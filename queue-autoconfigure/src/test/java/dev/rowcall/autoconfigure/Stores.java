package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.port.LeaseStore;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Rows;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.store.QueueTables;
import dev.rowcall.store.Database;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.queue.DatabaseLeaseStore;
import dev.rowcall.store.queue.Gates;
import dev.rowcall.store.queue.TableStore;

/** The storage ports of a running application, for tests that drive them with no engine. */
public final class Stores {

    private final Storage storage;
    private final EngineSettings settings;
    private final QueueTables tables;

    public Stores(App app) {
        storage = app.bean(Storage.class);
        tables = app.bean(Jobs.class).tables();
        settings = app.bean(Engine.class).settings();
    }

    public Database database() {
        return storage.database();
    }

    public QueueStore of(Rows rows) {
        return new TableStore(storage.database(), tables.of(rows.queue()), settings, Gates.OPEN);
    }

    public LeaseStore leases() {
        return new DatabaseLeaseStore(
                storage.database(),
                new DedicatedConnection(storage.database(), settings.lease()),
                tables.all(),
                settings.lease());
    }
}
