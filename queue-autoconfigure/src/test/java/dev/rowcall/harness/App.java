package dev.rowcall.harness;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.testsupport.Eventually;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A Spring Boot application with Rowcall, in this JVM. */
public final class App implements AutoCloseable {

    /** For a pool with a short connection timeout, which a JVM's first login can outlast on a busy machine. */
    public static final String PATIENT_START = "spring.datasource.hikari.initialization-fail-timeout=60000";

    @EnableAutoConfiguration
    static class Empty {}

    /** Spring Boot sets up the JVM's logging before it makes a context, which two applications cannot do at once. */
    private static final ReentrantLock LOGGING = new ReentrantLock();

    private final ConfigurableApplicationContext context;

    /**
     * Starts one from its parts. A string is a property, an array of strings is several, a class is a bean class or a
     * configuration, and any other object is a bean. {@link LeanApplication} replaces auto-configuration.
     */
    public App(String url, Object... parts) {
        Map<String, String> properties = new LinkedHashMap<>();
        SpringApplicationBuilder builder = new SpringApplicationBuilder(
                        List.of(parts).contains(LeanApplication.class) ? LeanApplication.class : Empty.class)
                .web(WebApplicationType.NONE)
                .registerShutdownHook(false);
        Stream.concat(Stream.of("spring.datasource.url=" + url), Stream.of(parts))
                .flatMap(part -> part instanceof String[] several ? Stream.of(several) : Stream.of(part))
                .forEach(part -> {
                    if (part instanceof String property) {
                        properties.put(property.split("=")[0], "--" + property);
                    } else if (part instanceof Class<?> type) {
                        builder.sources(type);
                    } else {
                        builder.initializers(starting -> register((GenericApplicationContext) starting, part));
                    }
                });
        LOGGING.lock();
        try {
            context = builder.initializers(prepared -> LOGGING.unlock())
                    .run(properties.values().toArray(String[]::new));
        } finally {
            if (LOGGING.isHeldByCurrentThread()) {
                LOGGING.unlock();
            }
        }
    }

    public ConfigurableApplicationContext context() {
        return context;
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public JobQueue jobs() {
        return bean(JobQueue.class);
    }

    public JobInfo job(long id) {
        return jobs().find(id).orElseThrow();
    }

    /** Waits for the job to have the status, and returns it. */
    public JobInfo awaitJob(long id, JobStatus status) {
        return upTo(Eventually.PATIENCE).until(() -> job(id), job -> job.status() == status);
    }

    public Newsletters newsletters() {
        return bean(Newsletters.class);
    }

    /** Makes a draft with the recipients of this CSV text. */
    public long draft(String subject, String content, String file) {
        long id = newsletters().create(NewsletterDraft.of(subject, content));
        newsletters().importRecipients(id, new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)));
        return id;
    }

    public NewsletterInfo awaitSent(long id) {
        return upTo(Eventually.PATIENCE)
                .until(() -> newsletters().find(id).orElseThrow(), now -> now.status() == NewsletterStatus.SENT);
    }

    public QueueListenerRegistry listeners() {
        return bean(QueueListenerRegistry.class);
    }

    /** Takes part in the application's transactions. */
    public JdbcTemplate jdbc() {
        return bean(JdbcTemplate.class);
    }

    public TransactionTemplate transactions() {
        return new TransactionTemplate(bean(PlatformTransactionManager.class));
    }

    public Health health() {
        return context.getBean("rowcallHealthIndicator", HealthIndicator.class).health();
    }

    public void awaitListening() {
        eventually(() -> assertThat(health().getDetails()).containsEntry("notifications", "listening"));
    }

    public MeterRegistry meters() {
        return bean(MeterRegistry.class);
    }

    @Override
    public void close() {
        context.close();
    }

    @SuppressWarnings("unchecked")
    private static void register(GenericApplicationContext context, Object bean) {
        context.registerBean("given" + System.identityHashCode(bean), (Class<Object>) bean.getClass(), () -> bean);
    }
}
