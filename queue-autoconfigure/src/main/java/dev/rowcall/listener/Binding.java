package dev.rowcall.listener;

import dev.rowcall.JobContext;
import dev.rowcall.Workflow;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.util.Assert;

/**
 * How a feature calls a method whose jobs it enqueues itself.
 *
 * @param payloadType what those jobs hold
 * @param arguments makes the method's from such a payload
 */
public record Binding(String queue, Type payloadType, BiFunction<Object, JobContext, Object[]> arguments) {
    /**
     * For a method that hears of something with a payload. It takes that payload, the facts about it or both, and optionally a
     * {@link JobContext}. Throws {@link IllegalArgumentException} if it takes anything else.
     */
    public static <S, F> Binding ofNews(
            ListenerMethod method,
            String queue,
            Class<S> stored,
            Class<F> facts,
            BiFunction<S, JobContext, F> toFacts,
            BiFunction<S, Type, Object> toPayload) {
        List<Type> parameters = method.parameterTypes();
        List<Type> others = payloadsOf(method, facts);
        Assert.isTrue(
                !parameters.isEmpty()
                        && parameters.subList(0, 1).containsAll(others)
                        && others.size() <= 1
                        && !others.contains(Workflow.class),
                () -> "It must take the payload, the " + facts.getSimpleName()
                        + " or both, and optionally a JobContext");
        return new Binding(
                queue,
                stored,
                (news, job) -> parameters.stream()
                        .map(type -> type == JobContext.class
                                ? job
                                : type == facts
                                        ? toFacts.apply(stored.cast(news), job)
                                        : toPayload.apply(stored.cast(news), type))
                        .toArray());
    }

    /** The method's parameters that are neither the facts nor a {@link JobContext}. */
    public static List<Type> payloadsOf(ListenerMethod method, Class<?> facts) {
        return method.parameterTypes().stream()
                .filter(type -> type != facts && type != JobContext.class)
                .toList();
    }
}
