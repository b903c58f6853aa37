/** Internal. One queue's workers on a node, and the turns that its databases take at them. */
@NullMarked
package dev.rowcall.engine.pool;

import org.jspecify.annotations.NullMarked;
