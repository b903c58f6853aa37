/** Internal. The built-in newsletter sender. Only this package needs Jakarta Mail. */
@NullMarked
package dev.rowcall.newsletter.smtp;

import org.jspecify.annotations.NullMarked;
