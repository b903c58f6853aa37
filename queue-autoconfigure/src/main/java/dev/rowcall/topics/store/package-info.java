/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.topics.store;

import org.jspecify.annotations.NullMarked;
