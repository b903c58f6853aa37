/** The classic ways to share a queue table, each plugged into Rowcall's engine on PostgreSQL. */
@NullMarked
package dev.rowcall.benchmarks.claimers;

import org.jspecify.annotations.NullMarked;
