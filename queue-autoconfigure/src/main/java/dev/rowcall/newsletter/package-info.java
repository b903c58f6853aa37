/** The newsletter API: one mail to many recipients, sent by all nodes together. */
@NullMarked
package dev.rowcall.newsletter;

import org.jspecify.annotations.NullMarked;
