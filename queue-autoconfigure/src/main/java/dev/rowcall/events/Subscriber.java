package dev.rowcall.events;

import dev.rowcall.JobOptions;
import dev.rowcall.QueueEventListener;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerMethod;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.expression.MethodBasedEvaluationContext;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ParameterNameDiscoverer;
import org.springframework.core.ResolvableType;
import org.springframework.expression.BeanResolver;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.EvaluationException;
import org.springframework.expression.Expression;
import org.springframework.expression.ParseException;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.StandardEvaluationContext;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Which events one {@link QueueEventListener} takes, and with which options. */
record Subscriber(
        String queue, ResolvableType type, Method method, Optional<Expression> condition, List<Option> options) {

    /** An expression, and the option that gets its value. */
    private record Option(Expression value, BiFunction<JobOptions, String, JobOptions> setter) {}

    private static final ParameterNameDiscoverer NAMES = new DefaultParameterNameDiscoverer();

    /** Throws {@link IllegalArgumentException} with what is wrong with it. */
    static Subscriber of(Listener listener, ListenerMethod method, QueueEventListener annotation) {
        ResolvableType type = ResolvableType.forType(listener.payloadType());
        Assert.isTrue(
                !type.toClass().isAssignableFrom(ApplicationEvent.class),
                () -> "It takes " + type + ", and so would get Spring's own events too. Take a type of your own");
        return new Subscriber(
                listener.queue(),
                type,
                method.method(),
                parse("condition", method.resolve(annotation.condition())),
                Stream.of(
                                parse("orderKey", method.resolve(annotation.orderKey()))
                                        .map(key -> new Option(key, JobOptions::withOrderKey)),
                                parse("partition", method.resolve(annotation.partition()))
                                        .map(name -> new Option(name, JobOptions::withPartition)),
                                parse("tag", method.resolve(annotation.tag()))
                                        .map(tag -> new Option(tag, JobOptions::withTag)))
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** As with Spring's own listeners, an event that does not tell its type arguments fits any. */
    boolean takes(ResolvableType event) {
        return type.isAssignableFromResolvedPart(event);
    }

    /** Empty if the event does not meet the condition. */
    Optional<JobOptions> optionsFor(Object event, BeanResolver beans) {
        StandardEvaluationContext context =
                new MethodBasedEvaluationContext(event, method, new Object[] {event}, NAMES);
        context.setVariable("event", event);
        context.setBeanResolver(beans);
        if (condition
                .filter(wanted -> !evaluate(wanted, context, Boolean.class))
                .isPresent()) {
            return Optional.empty();
        }
        JobOptions all = JobOptions.defaults();
        for (Option option : options) {
            all = option.setter().apply(all, evaluate(option.value(), context, String.class));
        }
        return Optional.of(all);
    }

    private <T> T evaluate(Expression expression, EvaluationContext context, Class<T> result) {
        String failed = "The event was not published, because '%s' of the listener for queue '%s' ";
        try {
            T value = expression.getValue(context, result);
            Assert.notNull(value, () -> failed.formatted(expression.getExpressionString(), queue) + "is null");
            return value;
        } catch (EvaluationException error) {
            throw new IllegalArgumentException(
                    failed.formatted(expression.getExpressionString(), queue) + "failed: " + error.getMessage(), error);
        }
    }

    private static Optional<Expression> parse(String attribute, String text) {
        try {
            return Optional.of(text).filter(StringUtils::hasText).map(new SpelExpressionParser()::parseExpression);
        } catch (ParseException invalid) {
            throw new IllegalArgumentException(
                    "Its %s is no expression: %s".formatted(attribute, invalid.getMessage()), invalid);
        }
    }
}
