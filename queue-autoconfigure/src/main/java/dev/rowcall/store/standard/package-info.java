/** Internal. What H2 and HSQLDB share. */
@NullMarked
package dev.rowcall.store.standard;

import org.jspecify.annotations.NullMarked;
