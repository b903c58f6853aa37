package shop;

import dev.rowcall.JobQueue;
import dev.rowcall.QueueEventListener;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueName;
import dev.rowcall.Workflow;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** A shop on JDBC that is processed ahead of time. It runs one order, prints the result, and ends. */
@SpringBootApplication
public class Application {
    @QueueName("orders")
    record Order(String item) {}

    record Reserved(long order) {}

    public static void main(String[] arguments) {
        try (ConfigurableApplicationContext context = SpringApplication.run(Application.class, arguments)) {
            JobQueue jobs = context.getBean(JobQueue.class);
            long id = jobs.submit(new Order("a teapot"));
            System.out.println(
                    jobs.awaitResult(id, String.class, Duration.ofMinutes(1)).orElseThrow());
        }
    }

    @Component
    static class Orders {
        @Autowired
        ApplicationEventPublisher events;

        @Autowired
        JobQueue jobs;

        @QueueListener
        String fulfil(Order order, Workflow flow) {
            flow.transactionalStep(
                    "reserve", () -> events.publishEvent(new Reserved(flow.job().id())));
            return flow.awaitSignal("paid", String.class, Duration.ofMinutes(1)).orElseThrow() + " for " + order.item();
        }

        @Transactional
        @QueueEventListener(value = "payments", condition = "#event.order > 0")
        void pay(Reserved event) {
            jobs.signal(event.order(), "paid", "Paid");
        }
    }
}
