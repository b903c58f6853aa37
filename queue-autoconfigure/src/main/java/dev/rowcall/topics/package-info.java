/** Internal. Topics, which give each subscriber a job. */
@NullMarked
package dev.rowcall.topics;

import org.jspecify.annotations.NullMarked;
