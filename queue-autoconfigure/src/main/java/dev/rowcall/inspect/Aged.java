package dev.rowcall.inspect;

import java.time.Duration;

/** What was read so long ago. */
public record Aged<T>(T value, Duration age) {}
