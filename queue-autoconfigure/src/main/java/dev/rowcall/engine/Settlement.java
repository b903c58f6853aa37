package dev.rowcall.engine;

import java.util.List;

/**
 * One outcome for some rows of one claim.
 *
 * @param links of those rows that other jobs may be waiting for
 */
public record Settlement(long leaseId, Outcome outcome, List<Long> ids, List<Links> links) {

    public Settlement(long leaseId, Outcome outcome, List<Long> ids) {
        this(leaseId, outcome, ids, List.of());
    }
}
