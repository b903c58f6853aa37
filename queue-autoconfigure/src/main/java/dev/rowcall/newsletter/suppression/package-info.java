/** Internal. The suppression list, and the links and page by which people put themselves on it. */
@NullMarked
package dev.rowcall.newsletter.suppression;

import org.jspecify.annotations.NullMarked;
