package dev.rowcall.benchmarks.node;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import java.util.List;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.modulith.events.EventExternalizationConfiguration;
import org.springframework.modulith.events.Externalized;
import org.springframework.modulith.events.support.EventExternalizerModuleListener;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** An application whose events go to Kafka, through Rowcall's outbox or through Spring Modulith's JDBC registry. */
public final class OutboxNode extends SpringNode {
    /** A setting that makes Rowcall's node this one. */
    public static final String OUTBOX = "outbox";

    public static final String TOPIC = "orders";

    private static final int PUBLISHERS = 16;

    /** The event. */
    @Externalized(TOPIC)
    public record Placed(int number, String key) {}

    record ToTheOutbox(JobQueue jobs) {
        @org.springframework.context.event.EventListener
        void on(Placed event) {
            jobs.enqueue("out", event, JobOptions.defaults().withOrderKey(event.key()));
        }
    }

    static class ThroughModulith {
        @Bean
        EventExternalizerModuleListener toKafka(
                EventExternalizationConfiguration events, KafkaTemplate<String, String> kafka, JsonMapper json) {
            return new EventExternalizerModuleListener(
                    events,
                    (event, target) -> kafka.send(TOPIC, ((Placed) event).key(), json.writeValueAsString(event)));
        }
    }

    OutboxNode(String url, boolean rowcall, List<String> settings) {
        super(
                (rowcall
                                ? withRowcall(ToTheOutbox.class)
                                        .properties("rowcall.queues.out.forward-to=kafka:" + TOPIC)
                                : new SpringApplicationBuilder(Application.class, ThroughModulith.class)
                                        .properties(
                                                "rowcall.enabled=false",
                                                "spring.modulith.events.jdbc.schema-initialization.enabled=true",
                                                "spring.modulith.events.completion-mode=delete",
                                                "spring.task.execution.pool.core-size=20"))
                        .properties("spring.datasource.hikari.maximum-pool-size=" + 2 * NodeMain.POOL),
                url,
                settings);
    }

    @Override
    public void enqueue(List<Task> tasks) throws Exception {
        other("publish", tasks, tasks.size());
    }

    /** Publishes each in a transaction of its own, with one of so many keys. */
    @Override
    public void other(String command, List<Task> tasks, int keys) throws Exception {
        TransactionTemplate transactions = new TransactionTemplate(context.getBean(PlatformTransactionManager.class));
        RowcallNode.inParallel(
                tasks,
                PUBLISHERS,
                task -> transactions.executeWithoutResult(
                        transaction -> context.publishEvent(new Placed(task.number(), "key-" + task.number() % keys))));
    }
}
