/** Internal. Claims, runs, renews, settles and recovers rows, in plain Java behind a storage port. */
@NullMarked
package dev.rowcall.engine;

import org.jspecify.annotations.NullMarked;
