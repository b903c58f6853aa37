/** Internal. The rules for drafting and sending newsletters. */
@NullMarked
package dev.rowcall.newsletter.sending;

import org.jspecify.annotations.NullMarked;
