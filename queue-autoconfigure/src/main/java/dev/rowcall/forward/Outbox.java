package dev.rowcall.forward;

import dev.rowcall.ListenerOptions;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.settings.QueueProperties;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.testing.manual.CapturedMessages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Lazy;
import org.springframework.util.ClassUtils;

/** Gives each queue that has {@code forward-to} a {@link Forwarder} in place of a listener. */
@Lazy(false)
public final class Outbox implements InitializingBean, DisposableBean {
    private static final Pattern TARGET = Pattern.compile("(?i)(kafka):([\\w.-]{1,249})|(amqp):(.+)");
    private static final int MESSAGES_PER_CALL = 250;

    /** With its circuit open from the first failure, a broker's outage spends no attempts. */
    private static final ListenerOptions OPTIONS = ListenerOptions.defaults().withBreakAfter(1);

    private final ListenerRegistry listeners;
    private final RowcallProperties properties;
    private final Jobs jobs;
    private final ApplicationContext context;
    private final List<Destination> destinations = new ArrayList<>();

    Outbox(ListenerRegistry listeners, RowcallProperties properties, Jobs jobs, ApplicationContext context) {
        this.listeners = listeners;
        this.properties = properties;
        this.jobs = jobs;
        this.context = context;
    }

    @Override
    public void afterPropertiesSet() {
        properties
                .queues()
                .forEach((queue, settings) -> Optional.ofNullable(settings.forwardTo())
                        .ifPresent(target -> forward(queue, target, List.of(settings, properties.defaults()))));
    }

    @Override
    public void destroy() {
        destinations.forEach(Destination::close);
    }

    private void forward(String queue, String text, List<QueueProperties> settings) {
        String property = "rowcall.queues." + queue + ".forward-to";
        Matcher target = TARGET.matcher(text.strip());
        if (!target.matches()) {
            throw new StartUpException(
                    "%s is '%s'.".formatted(property, text), "Write kafka:<topic>, or amqp:<exchange>/<routing key>.");
        }
        jobs.enqueuer().checkQueue(queue);
        CapturedMessages testKit =
                context.getBeanProvider(CapturedMessages.class).getIfAvailable();
        if (testKit != null || (properties.worker().enabled() && QueueProperties.isEnabled(settings))) {
            Destination destination =
                    testKit != null ? messages -> testKit.add(queue, messages) : connect(property, target);
            destinations.add(destination);
            listeners.registerHandler(
                    queue,
                    property,
                    Math.min(MESSAGES_PER_CALL, QueueProperties.batchSize(settings)),
                    OPTIONS,
                    new Forwarder(destination));
        }
    }

    private Destination connect(String property, Matcher target) {
        return target.group(1) != null
                ? new KafkaTopic(
                        template(property, "org.springframework.kafka.core.KafkaTemplate", "spring-boot-starter-kafka"),
                        target.group(2))
                : AmqpExchange.of(
                        template(
                                property,
                                "org.springframework.amqp.rabbit.core.RabbitTemplate",
                                "spring-boot-starter-rabbitmq, or before Spring Boot 4.2 spring-boot-starter-amqp"),
                        target.group(4));
    }

    /** By its name, since the class may be absent. */
    private Object template(String property, String type, String starter) {
        Object template = ClassUtils.isPresent(type, context.getClassLoader())
                ? context.getBeanProvider(ClassUtils.resolveClassName(type, context.getClassLoader()))
                        .getIfUnique()
                : null;
        if (template == null) {
            throw new StartUpException(
                    "%s needs the application's %s.".formatted(property, ClassUtils.getShortName(type)),
                    "Add " + starter + ". If you have several such templates, make one @Primary.");
        }
        return template;
    }
}
