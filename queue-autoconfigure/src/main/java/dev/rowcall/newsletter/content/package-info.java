/** Internal. Turns a newsletter's subject and content into one recipient's. */
@NullMarked
package dev.rowcall.newsletter.content;

import org.jspecify.annotations.NullMarked;
