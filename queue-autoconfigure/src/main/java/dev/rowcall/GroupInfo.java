package dev.rowcall;

import java.time.Instant;
import java.util.Optional;

/** A group of jobs as it was when it was read. Once it has finished, its counts stay as they were then. */
public interface GroupInfo {

    long id();

    /** How many jobs it has. Its follow-up is not among them. */
    long total();

    long done();

    long failed();

    long cancelled();

    /** How many have not ended. */
    default long unfinished() {
        return total() - done() - failed() - cancelled();
    }

    /** The follow-up job, which is {@code WAITING} until the group has finished. */
    Optional<Long> followUpId();

    /** When its last job was found to have ended, which is a moment after it did. */
    Optional<Instant> finishedAt();
}
