/** Internal. Judges whether a refusal is about the recipient or about the sender, by what the relay does with other mail. */
@NullMarked
package dev.rowcall.newsletter.relay;

import org.jspecify.annotations.NullMarked;
