/** MySQL and MariaDB, with either driver. */
@NullMarked
package dev.rowcall.store.mysql;

import org.jspecify.annotations.NullMarked;
