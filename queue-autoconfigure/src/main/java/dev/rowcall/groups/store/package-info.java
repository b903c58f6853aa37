/** Internal. This feature's statements. */
@NullMarked
package dev.rowcall.groups.store;

import org.jspecify.annotations.NullMarked;
