package dev.rowcall.engine.port;

import java.time.Instant;

/**
 * A claimed row: a job, or its like in another queue table.
 *
 * @param dueAt since when it could have been claimed
 * @param recoveries how often its lease was lost
 * @param crashes how many of those losses came after its start mark
 */
public record ClaimedRow(
        long id, Lane lane, Instant runAt, Instant dueAt, int attempt, int recoveries, int crashes, Content content) {

    public Position position() {
        return new Position(runAt, id);
    }
}
