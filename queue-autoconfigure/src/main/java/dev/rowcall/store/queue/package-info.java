/** Internal. The engine's ports on any queue table: claims, outcomes, leases, recovery and polls. */
@NullMarked
package dev.rowcall.store.queue;

import org.jspecify.annotations.NullMarked;
