package dev.rowcall.databases;

import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.job.Jobs;
import dev.rowcall.store.Server;
import dev.rowcall.task.Scheduler;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Builds what belongs to a server, and to a database on it. Both throw if that cannot be used now. */
public interface Opener {

    /** The server's own tasks run on the scheduler. */
    Server connect(DataSource pool, Scheduler scheduler);

    /** It installs or checks the tables. With no schema, they are where the main database has its own. */
    Jobs open(DataSource pool, Server server, DatabaseRef which, @Nullable String schema, Scheduler scheduler);
}
