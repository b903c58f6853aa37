/** Runs the workloads, checks them and reports. The contenders run in other processes. */
@NullMarked
package dev.rowcall.benchmarks;

import org.jspecify.annotations.NullMarked;
