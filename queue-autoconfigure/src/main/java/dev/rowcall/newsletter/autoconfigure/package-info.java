/** Internal. Plugs the newsletter into the application. */
@NullMarked
package dev.rowcall.newsletter.autoconfigure;

import org.jspecify.annotations.NullMarked;
