package shop;

import dev.rowcall.JobContext;
import dev.rowcall.QueueListener;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceContext;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** A shop on JPA, with a payload from Kotlin and every optional library. */
@SpringBootApplication
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @Entity(name = "Booking")
    static class Booking {
        @Id
        @GeneratedValue
        Long id;

        int attempt;
    }

    @Component
    static class Orders {
        final Queue<Order> arrived = new ConcurrentLinkedQueue<>();
        final Queue<Refund> refunds = new ConcurrentLinkedQueue<>();

        @PersistenceContext
        EntityManager entities;

        @QueueListener
        void refund(Refund refund) {
            refunds.add(refund);
        }

        @QueueListener(value = "orders", transactional = true)
        void book(Order order, JobContext job) {
            Booking booking = new Booking();
            booking.attempt = job.attempt();
            entities.persist(booking);
            Assert.state(job.attempt() > 1, "A planned failure");
            arrived.add(order);
        }
    }
}
