/** Internal. The statements of searches and bulk actions. */
@NullMarked
package dev.rowcall.admin.store;

import org.jspecify.annotations.NullMarked;
