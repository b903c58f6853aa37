package dev.rowcall.newsletter.store;

import java.time.Instant;
import java.util.Optional;

/**
 * The recipients of a newsletter who wait because a try has failed.
 *
 * @param count those whose next try is still to come
 * @param refused those who wait for evidence, whether they are due or not
 * @param why the reason of the one who is due next
 */
public record Deferrals(long count, long refused, Optional<Instant> until, Optional<String> why) {}
