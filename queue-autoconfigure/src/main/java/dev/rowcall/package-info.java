/** The job API. Applications implement the handlers and {@code JobInterceptor}; the other interfaces may gain methods. */
@NullMarked
package dev.rowcall;

import org.jspecify.annotations.NullMarked;
