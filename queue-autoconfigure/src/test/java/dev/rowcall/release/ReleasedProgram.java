package dev.rowcall.release;

import dev.rowcall.JobOptions;
import dev.rowcall.JobQueue;
import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.UniqueScope;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.DataAccessException;

/** An application that uses only what the first release has. It fills the database, or keeps enqueueing and working. */
@EnableAutoConfiguration
class ReleasedProgram {
    static final String READY = "The program is ready";
    static final int RECIPIENTS = 100;

    private static final JobOptions PLAIN = JobOptions.defaults();

    record Order(int number, ZonedDateTime placed) {}

    /** The application's annotated listeners, in whichever version it runs. */
    static class Listeners {
        @QueueListener(value = "ticks", cron = "* * * * * *")
        void tick() {}

        @QueueListener(value = "loyalty", topics = "order-placed")
        void award(int number) {}
    }

    public static void main(String[] arguments) throws InterruptedException {
        ConfigurableApplicationContext context = SpringApplication.run(ReleasedProgram.class, arguments);
        JobQueue jobs = context.getBean(JobQueue.class);
        QueueListenerRegistry listeners = context.getBean(QueueListenerRegistry.class);
        String task = context.getEnvironment().getProperty("program.task", "");
        if (task.equals("fill")) {
            fill(jobs, listeners);
            send(context.getBean(Newsletters.class));
        }
        listeners.register(
                "orders",
                Order.class,
                (order, job) -> System.out.println("ran " + order.placed().toInstant()));
        listeners.register("shared", Integer.class, (number, job) -> {});
        System.out.println(READY);
        for (int number = 0; task.equals("work"); number++) {
            try {
                jobs.enqueue(
                        "shared",
                        number,
                        PLAIN.withOrderKey("k" + number % 3).withUniqueKey("u" + number % 5, UniqueScope.UNSTARTED));
            } catch (DataAccessException error) {
                System.out.println("An enqueue failed: " + error.getMostSpecificCause());
            }
            Thread.sleep(50);
        }
    }

    private static void fill(JobQueue jobs, QueueListenerRegistry listeners) {
        listeners.register("first", Integer.class, (number, job) -> {
            if (number == 1) {
                throw new NonRetryableException("Planned");
            }
            Thread.sleep(number == 2 ? Long.MAX_VALUE : 0);
        });
        jobs.enqueueAll("first", List.of(0, 1, 2));
        jobs.cancel(jobs.enqueue("work", 3));
        jobs.enqueue("work", 4, PLAIN.withUniqueKey("unique").withHeader("tenant", "t1"));
        jobs.enqueueAll("work", List.of(5, 6, 7), PLAIN.withOrderKey("ordered"));
        jobs.enqueueGroup("work", List.of(8, 9), PLAIN.withFollowUp("work", 10));
        jobs.schedule("often", "* * * * * *", ZoneId.of("Europe/Berlin"), "scheduled", 11);
        jobs.subscribe("order-placed", "work");
        jobs.pause("paused");
        jobs.enqueue("paused", 12);
    }

    private static void send(Newsletters newsletters) {
        long id = newsletters.create(NewsletterDraft.of("News", "Hello {{email}}"));
        newsletters.addRecipients(
                id,
                IntStream.range(0, RECIPIENTS)
                        .mapToObj(number -> number + "@example.com")
                        .toList());
        newsletters.start(id);
    }

    /** Only the run that fills the database has the annotations, so that it leaves their rows behind. */
    @Bean
    @ConditionalOnProperty(name = "program.task", havingValue = "fill")
    Listeners listeners() {
        return new Listeners();
    }
}
