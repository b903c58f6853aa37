/** The newsletter API: one mail to many recipients, sent by all nodes together. Its interfaces may gain methods. */
@NullMarked
package dev.rowcall.newsletter;

import org.jspecify.annotations.NullMarked;
