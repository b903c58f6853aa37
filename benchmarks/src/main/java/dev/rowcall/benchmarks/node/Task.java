package dev.rowcall.benchmarks.node;

/** A job's payload: its number, and how long its handler takes. */
public record Task(int number, int millis) {}
