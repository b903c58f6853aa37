/** The job API: enqueue with {@link dev.rowcall.JobQueue}, handle with {@link dev.rowcall.QueueListener}. */
@NullMarked
package dev.rowcall;

import org.jspecify.annotations.NullMarked;
