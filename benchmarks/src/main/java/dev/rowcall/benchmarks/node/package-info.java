/** The contenders, each as a process that takes commands. */
@NullMarked
package dev.rowcall.benchmarks.node;

import org.jspecify.annotations.NullMarked;
