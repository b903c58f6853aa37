package dev.rowcall.benchmarks.node;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's payload: its number, how long its handler takes, and in some workloads a document. */
public record Task(
        int number,
        int millis,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Line> lines) {

    /** A line of an order. */
    public record Line(String sku, String description, int quantity, long cents) {}
}
