/** Internal. The newsletter tables, and the recipient table as a queue. */
@NullMarked
package dev.rowcall.newsletter.table;

import org.jspecify.annotations.NullMarked;
