package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.engine.EngineSettings;
import dev.rowcall.engine.LeaseStore;
import dev.rowcall.engine.QueueStore;
import dev.rowcall.harness.App;
import dev.rowcall.harness.Rows;
import dev.rowcall.store.DatabaseLeaseStore;
import dev.rowcall.store.DedicatedConnection;
import dev.rowcall.store.QueueTable;
import dev.rowcall.store.TableStore;

/** The storage ports of a running application, for tests that drive them with no engine. */
public final class Stores {

    private final Storage storage;
    private final EngineSettings settings;

    public Stores(App app) {
        storage = app.bean(Storage.class);
        settings = app.bean(Engine.class).settings();
    }

    public QueueStore of(Rows rows) {
        QueueTable table =
                rows == Rows.JOBS ? storage.jobs() : storage.recipients().orElseThrow();
        return new TableStore(storage.database(), table, settings);
    }

    public LeaseStore leases() {
        return new DatabaseLeaseStore(
                storage.database(),
                new DedicatedConnection(storage.database(), settings.lease()),
                storage.tables().all(),
                settings.lease());
    }
}
