/** Internal. The databases that an application has registered beside its own, and which of them a call means. */
@NullMarked
package dev.rowcall.databases;

import org.jspecify.annotations.NullMarked;
