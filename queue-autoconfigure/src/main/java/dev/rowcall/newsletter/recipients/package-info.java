/** Internal. Reads addresses and recipient files. */
@NullMarked
package dev.rowcall.newsletter.recipients;

import org.jspecify.annotations.NullMarked;
