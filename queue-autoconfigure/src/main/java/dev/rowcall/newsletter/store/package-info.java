/** Internal. Every statement on the newsletter tables, and the recipient table as a queue. */
@NullMarked
package dev.rowcall.newsletter.store;

import org.jspecify.annotations.NullMarked;
