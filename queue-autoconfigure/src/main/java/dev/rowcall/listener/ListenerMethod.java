package dev.rowcall.listener;

import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueListener;
import dev.rowcall.job.Values;
import dev.rowcall.payload.TypedQueues;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** One {@code @QueueListener} method: checks it, reads its attributes and calls it through its bean's proxy. */
public final class ListenerMethod {

    private static final Set<Integer> JOINING = Set.of(
            TransactionDefinition.PROPAGATION_REQUIRED,
            TransactionDefinition.PROPAGATION_SUPPORTS,
            TransactionDefinition.PROPAGATION_MANDATORY);

    private final ConfigurableListableBeanFactory beans;
    private final String bean;
    private final Class<?> type;
    private final Method method;
    private final QueueListener annotation;

    ListenerMethod(
            ConfigurableListableBeanFactory beans,
            String bean,
            Class<?> type,
            Method method,
            QueueListener annotation) {
        this.beans = beans;
        this.bean = bean;
        this.type = type;
        this.method = method;
        this.annotation = annotation;
    }

    public String origin() {
        return Stream.of(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(
                        ", ", ClassUtils.getUserClass(type).getName() + "." + method.getName() + "(", ")"));
    }

    /** Throws {@link IllegalArgumentException} with what is wrong with the method. */
    public Listener toListener(PlatformTransactionManager transactions, TypedQueues typed, Optional<Binding> binding) {
        Integer batch = attribute("jobsPerCall", annotation.jobsPerCall(), Integer::valueOf, "100")
                .orElse(null);
        checkModifiers(batch != null);
        Signature signature = binding.map(Signature::of).orElseGet(() -> signature(batch != null));
        TransactionDefinition transaction =
                annotation.transactional() ? transaction(transactions) : TransactionDefinition.withDefaults();
        return new Listener(
                binding.map(Binding::queue).orElseGet(() -> queue(signature, typed)),
                origin(),
                signature.payloadType(),
                batch,
                options(),
                transaction,
                kind(signature),
                code(signature));
    }

    public Method method() {
        return method;
    }

    /** With the type arguments that its bean's class gives. */
    public List<Type> parameterTypes() {
        return Stream.of(method.getGenericParameterTypes())
                .map(declared -> GenericTypeResolver.resolveType(declared, type))
                .toList();
    }

    public <A extends Annotation> Optional<A> annotation(Class<A> kind) {
        return Optional.ofNullable(AnnotatedElementUtils.findMergedAnnotation(method, kind));
    }

    /** The cron expression, unless there is none or it is switched off. */
    public Optional<String> cron() {
        return unlessOff(annotation.cron());
    }

    public Optional<Duration> fixedDelay() {
        return time("fixedDelay", annotation.fixedDelay());
    }

    public Optional<Duration> fixedRate() {
        return time("fixedRate", annotation.fixedRate());
    }

    public Duration initialDelay() {
        return time("initialDelay", annotation.initialDelay()).orElse(Duration.ZERO);
    }

    public ZoneId zone() {
        return attribute(
                        "zone",
                        annotation.zone(),
                        id -> StringUtils.parseTimeZoneString(id).toZoneId(),
                        "Europe/Berlin")
                .orElse(ZoneOffset.UTC);
    }

    public List<String> topics() {
        return Stream.of(annotation.topics()).map(this::resolve).toList();
    }

    /** False if a topic or an event brings its jobs. */
    boolean isFedOnlyByItsName() {
        return topics().isEmpty() && annotation(QueueEventListener.class).isEmpty();
    }

    private String queue(Signature signature, TypedQueues typed) {
        Class<?> payload = ResolvableType.forType(signature.payloadType()).toClass();
        return annotation.value().isEmpty()
                ? typed.find(payload)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "It names no queue, and " + payload.getName() + " has no @QueueName"))
                : resolve(annotation.value());
    }

    private Optional<String> unlessOff(String text) {
        return Optional.of(resolve(text)).filter(value -> !value.isEmpty() && !value.equals("-"));
    }

    private Optional<Duration> time(String name, String text) {
        return unlessOff(text).flatMap(on -> attribute(name, text, DurationStyle::detectAndParse, "30s or 2m"));
    }

    private Signature signature(boolean batch) {
        boolean interval = !(annotation.fixedDelay() + annotation.fixedRate()).isEmpty();
        Assert.isTrue(annotation.zone().isEmpty() || !annotation.cron().isEmpty(), "It has a zone, but no cron");
        Assert.isTrue(
                annotation.initialDelay().isEmpty() || interval,
                "It has an initialDelay, but no fixedDelay or fixedRate");
        if (annotation.cron().isEmpty() && !interval) {
            return batch ? Signature.ofBatches(method, type) : Signature.ofSingleJobs(method, type);
        }
        Assert.isTrue(
                Stream.of(cron(), fixedDelay(), fixedRate())
                                .filter(Optional::isPresent)
                                .count()
                        <= 1,
                "It has more than one of cron, fixedDelay and fixedRate");
        Assert.isTrue(
                !batch && topics().isEmpty(), "It is recurring, which cannot be combined with jobsPerCall or topics");
        return Signature.ofTicks(method);
    }

    private Listener.Kind kind(Signature signature) {
        if (!signature.isWorkflow()) {
            return returnsAValue() ? Listener.Kind.RETURNS_A_RESULT : Listener.Kind.PLAIN;
        }
        Assert.isNull(
                new AnnotationTransactionAttributeSource(false).getTransactionAttribute(method, type),
                "It takes a Workflow, and it or its class is @Transactional, so a wait would roll its records back. Use transactionalStep");
        return Listener.Kind.WORKFLOW;
    }

    private boolean returnsAValue() {
        return !ClassUtils.isVoidType(method.getReturnType());
    }

    private void checkModifiers(boolean batch) {
        Assert.isTrue(
                Stream.of(method.getParameterTypes())
                        .noneMatch(parameter -> parameter.getName().equals("kotlin.coroutines.Continuation")),
                "It is a suspend function, but a job is done when its method returns. Remove suspend, and put its body in runBlocking { }");
        Assert.isTrue(
                !Modifier.isPrivate(method.getModifiers()) && !Modifier.isStatic(method.getModifiers()),
                "It is private or static, so Spring's proxies cannot reach it. Make it a non-private instance method");

        Assert.isTrue(
                !(batch && returnsAValue()),
                "With jobsPerCall, it must return void, since one value cannot be the result of many jobs");
        Assert.isTrue(
                !Values.isPending(method.getReturnType()),
                "It returns work that is still to be done, so its job would be done too early. Wait in the method, and return the value or void");
        Assert.isTrue(
                !AnnotatedElementUtils.hasAnnotation(method, Async.class),
                "It is @Async, so its job would be done before it has run. Remove @Async and set concurrency");
    }

    private ListenerOptions options() {
        ListenerOptions options = ListenerOptions.defaults()
                .withTransactional(annotation.transactional())
                .withContinueAfterFailure(annotation.continueAfterFailure());
        options = attribute("concurrency", annotation.concurrency(), Integer::valueOf, "8")
                .map(options::withConcurrency)
                .orElse(options);
        options = attribute("maxAttempts", annotation.maxAttempts(), Integer::valueOf, "5")
                .map(options::withMaxAttempts)
                .orElse(options);
        options = attribute("timeout", annotation.timeout(), DurationStyle::detectAndParse, "30s or 2m")
                .map(options::withTimeout)
                .orElse(options);
        options = attribute("breakAfter", annotation.breakAfter(), Integer::valueOf, "5")
                .map(options::withBreakAfter)
                .orElse(options);
        options = attribute("rateLimit", annotation.rateLimit(), text -> text, "50/s")
                .map(options::withRateLimit)
                .orElse(options);
        options = attribute("globalConcurrency", annotation.globalConcurrency(), Integer::valueOf, "4")
                .map(options::withGlobalConcurrency)
                .orElse(options);
        options = attribute("partitionRateLimit", annotation.partitionRateLimit(), text -> text, "10/s")
                .map(options::withPartitionRateLimit)
                .orElse(options);
        options = attribute("partitionConcurrency", annotation.partitionConcurrency(), Integer::valueOf, "2")
                .map(options::withPartitionConcurrency)
                .orElse(options);
        for (Class<? extends Throwable> exception : annotation.noRetryFor()) {
            options = options.withNoRetryFor(exception);
        }
        return options;
    }

    private <T> Optional<T> attribute(String name, String text, Function<String, T> parser, String example) {
        String value = resolve(text);
        try {
            return value.isEmpty() ? Optional.empty() : Optional.of(parser.apply(value));
        } catch (IllegalArgumentException error) {
            throw new IllegalArgumentException(
                    "Its %s, '%s', is not a value such as %s".formatted(name, value, example), error);
        }
    }

    /** With the values of its placeholders. */
    public String resolve(String text) {
        return Objects.requireNonNullElse(beans.resolveEmbeddedValue(text), "").strip();
    }

    /** The method's own {@code @Transactional} joins ours, so its isolation and timeout must be ours from the start. */
    private TransactionDefinition transaction(PlatformTransactionManager manager) {
        TransactionAttribute own =
                new AnnotationTransactionAttributeSource(false).getTransactionAttribute(method, type);
        if (own == null) {
            return TransactionDefinition.withDefaults();
        }
        String qualifier = own.getQualifier();
        boolean sameManager = !StringUtils.hasText(qualifier)
                || manager.equals(BeanFactoryAnnotationUtils.qualifiedBeanOfType(
                        beans, PlatformTransactionManager.class, qualifier));
        Assert.isTrue(
                sameManager && JOINING.contains(own.getPropagationBehavior()) && !own.isReadOnly(),
                "With transactional = true, its @Transactional must join the job's transaction: not read-only, with"
                        + " no other propagation, and on the transaction manager of the queue's DataSource");
        return own;
    }

    private Listener.Code code(Signature signature) {
        Supplier<Target> target = beans.isSingleton(bean) ? SingletonSupplier.of(this::target)::obtain : this::target;
        if (beans.containsSingleton(bean)) {
            // A proxy that hides the method shows now, and not on the first job.
            target();
        }
        return (payloads, batch, flow) -> {
            Target current = target.get();
            try {
                return current.method()
                        .invoke(current.bean(), signature.arguments().of(payloads, batch, flow));
            } catch (InvocationTargetException error) {
                ReflectionUtils.rethrowException(error.getTargetException());
                throw error;
            }
        };
    }

    private Target target() {
        Object instance = beans.getBean(bean);
        Assert.isTrue(
                !(AopUtils.isCglibProxy(instance) && Modifier.isFinal(method.getModifiers())),
                "It is final, so its bean's proxy cannot pass the call on. Remove final");
        Method invocable = AopUtils.selectInvocableMethod(method, instance.getClass());
        ReflectionUtils.makeAccessible(invocable);
        return new Target(instance, invocable);
    }

    private record Target(Object bean, Method method) {}
}
