/** Internal. The newsletters' pages in the console. */
@NullMarked
package dev.rowcall.newsletter.console;

import org.jspecify.annotations.NullMarked;
