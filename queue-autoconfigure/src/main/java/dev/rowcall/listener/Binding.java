package dev.rowcall.listener;

import dev.rowcall.JobContext;
import java.lang.reflect.Type;
import java.util.function.BiFunction;

/**
 * How a feature calls a method whose jobs it enqueues itself.
 *
 * @param payloadType what those jobs hold
 * @param arguments makes the method's from such a payload
 */
public record Binding(String queue, Type payloadType, BiFunction<Object, JobContext, Object[]> arguments) {}
