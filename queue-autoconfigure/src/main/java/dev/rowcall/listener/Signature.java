package dev.rowcall.listener;

import dev.rowcall.BatchContext;
import dev.rowcall.JobContext;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;

/** What a {@code @QueueListener} method takes, and how a batch of jobs becomes its arguments. */
final class Signature {

    private final Type payloadType;
    private final BiFunction<List<Object>, BatchContext, Object[]> arguments;

    private Signature(Type payloadType, BiFunction<List<Object>, BatchContext, Object[]> arguments) {
        this.payloadType = payloadType;
        this.arguments = arguments;
    }

    static Signature ofSingleJobs(Method method, Class<?> owner) {
        Assert.isTrue(
                takesPayloadAnd(method, JobContext.class),
                "It must take the payload, and optionally a JobContext after it. Put several values in one record."
                        + " To take several jobs and a BatchContext, set jobsPerCall");
        boolean context = method.getParameterCount() == 2;
        return new Signature(
                firstParameter(method, owner).getType(),
                (payloads, batch) ->
                        context ? new Object[] {payloads.get(0), batch.job(0)} : new Object[] {payloads.get(0)});
    }

    static Signature ofBatches(Method method, Class<?> owner) {
        Assert.isTrue(
                takesPayloadAnd(method, BatchContext.class) && method.getParameterTypes()[0] == List.class,
                "With jobsPerCall, it must take a List of payloads, and optionally a BatchContext after it");
        ResolvableType element = firstParameter(method, owner).getGeneric(0);
        Assert.isTrue(element.resolve() != null, "Its List must name the type of the payloads");
        boolean context = method.getParameterCount() == 2;
        return new Signature(
                element.getType(),
                (payloads, batch) -> context ? new Object[] {payloads, batch} : new Object[] {payloads});
    }

    static Signature ofTicks(Method method) {
        List<Class<?>> types = List.of(method.getParameterTypes());
        Assert.isTrue(
                List.of(
                                List.of(),
                                List.of(Instant.class),
                                List.of(JobContext.class),
                                List.of(Instant.class, JobContext.class))
                        .contains(types),
                "With cron, fixedDelay or fixedRate, it may take the tick's time as an Instant, then a JobContext, and nothing else");
        return new Signature(
                types.contains(Instant.class) ? Instant.class : Object.class,
                (payloads, batch) -> types.stream()
                        .map(type -> type == Instant.class ? payloads.get(0) : batch.job(0))
                        .toArray());
    }

    Type payloadType() {
        return payloadType;
    }

    Object[] arguments(List<Object> payloads, BatchContext batch) {
        return arguments.apply(payloads, batch);
    }

    private static boolean takesPayloadAnd(Method method, Class<?> context) {
        Class<?>[] types = method.getParameterTypes();
        return (types.length == 1 || (types.length == 2 && types[1] == context))
                && types[0] != JobContext.class
                && types[0] != BatchContext.class;
    }

    private static ResolvableType firstParameter(Method method, Class<?> owner) {
        return ResolvableType.forType(GenericTypeResolver.resolveType(method.getGenericParameterTypes()[0], owner));
    }
}
