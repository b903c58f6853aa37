package dev.rowcall.listener;

import dev.rowcall.BatchContext;
import dev.rowcall.JobContext;
import dev.rowcall.Workflow;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;

/** What a {@code @QueueListener} method takes, and how a batch of jobs becomes its arguments. */
record Signature(Type payloadType, boolean isWorkflow, Arguments arguments) {

    private static final Set<Class<?>> OF_ONE_JOB = Set.of(JobContext.class, Workflow.class);

    @FunctionalInterface
    interface Arguments {
        @Nullable
        Object[] of(List<Object> payloads, BatchContext jobs, @Nullable Workflow flow);
    }

    private Signature(Type payloadType, Method method, boolean batch) {
        this(
                payloadType,
                List.of(method.getParameterTypes()).contains(Workflow.class),
                byTypes(method.getParameterTypes(), batch));
    }

    static Signature of(Binding binding) {
        return new Signature(
                binding.payloadType(),
                false,
                (payloads, jobs, none) -> binding.arguments().apply(payloads.get(0), jobs.job(0)));
    }

    static Signature ofSingleJobs(Method method, Class<?> owner) {
        Assert.isTrue(
                takesPayloadAnd(method, OF_ONE_JOB),
                "It must take the payload, and optionally a JobContext or a Workflow after it. Put several values in one record."
                        + " To take several jobs and a BatchContext, set jobsPerCall");
        return new Signature(firstParameter(method, owner).getType(), method, false);
    }

    static Signature ofBatches(Method method, Class<?> owner) {
        Assert.isTrue(
                takesPayloadAnd(method, Set.of(BatchContext.class)) && method.getParameterTypes()[0] == List.class,
                "With jobsPerCall, it must take a List of payloads, and optionally a BatchContext after it");
        ResolvableType element = firstParameter(method, owner).getGeneric(0);
        Assert.isTrue(element.resolve() != null, "Its List must name the type of the payloads");
        return new Signature(element.getType(), method, true);
    }

    static Signature ofTicks(Method method) {
        List<Class<?>> types = List.of(method.getParameterTypes());
        boolean takesTime = types.indexOf(Instant.class) == 0;
        List<Class<?>> rest = types.subList(takesTime ? 1 : 0, types.size());
        Assert.isTrue(
                rest.size() <= 1 && OF_ONE_JOB.containsAll(rest),
                "With cron, fixedDelay or fixedRate, it may take the tick's time as an Instant, then a JobContext or a Workflow, and nothing else");
        return new Signature(takesTime ? Instant.class : Object.class, method, false);
    }

    private static Arguments byTypes(Class<?>[] parameters, boolean batch) {
        return (payloads, jobs, flow) -> {
            @Nullable Object[] arguments = new Object[parameters.length];
            for (int i = 0; i < arguments.length; i++) {
                Class<?> type = parameters[i];
                if (OF_ONE_JOB.contains(type)) {
                    arguments[i] = type == Workflow.class ? flow : jobs.job(0);
                } else {
                    arguments[i] = type == BatchContext.class ? jobs : batch ? payloads : payloads.get(0);
                }
            }
            return arguments;
        };
    }

    private static boolean takesPayloadAnd(Method method, Set<Class<?>> contexts) {
        Class<?>[] types = method.getParameterTypes();
        return (types.length == 1 || (types.length == 2 && contexts.contains(types[1])))
                && !OF_ONE_JOB.contains(types[0])
                && types[0] != BatchContext.class;
    }

    private static ResolvableType firstParameter(Method method, Class<?> owner) {
        return ResolvableType.forType(GenericTypeResolver.resolveType(method.getGenericParameterTypes()[0], owner));
    }
}
