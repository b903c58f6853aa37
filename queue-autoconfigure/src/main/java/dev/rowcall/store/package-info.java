/**
 * Internal. Every statement on the job tables, in a small repository per duty, which a {@link dev.rowcall.store.Transaction} hands
 * out. The statements here are portable. A database that needs others has a subclass in its own package.
 */
@NullMarked
package dev.rowcall.store;

import org.jspecify.annotations.NullMarked;
