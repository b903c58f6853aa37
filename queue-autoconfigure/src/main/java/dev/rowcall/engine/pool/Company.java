package dev.rowcall.engine.pool;

import java.time.Duration;

/** Who else a database shares the workers with. Where there are others, it leaves the last worker to them. */
public interface Company {

    boolean hasSeveralDatabases();

    boolean hasSeveralServers();

    /** Asks for {@link Workers#reviewTurns()} so soon. */
    void reviewTurnsWithin(Duration time);
}
