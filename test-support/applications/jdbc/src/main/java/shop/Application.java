package shop;

import dev.rowcall.JobContext;
import dev.rowcall.QueueListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import lombok.Builder;
import lombok.Data;
import lombok.Singular;
import lombok.Value;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.jooq.DSLContext;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** A shop on Spring Data JDBC, jOOQ, MyBatis and {@code JdbcClient}, with payloads from Lombok. */
@SpringBootApplication
public class Application {
    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }

    @Value
    @Builder
    static class Order {
        boolean isGift;

        @Singular
        List<String> items;

        Address address;
    }

    @Data
    static class Address {
        private final List<String> lines = new ArrayList<>();
        private boolean isVerified;
    }

    @Mapper
    interface Ledger {
        @Insert("insert into entry (text) values (#{text})")
        void write(String text);
    }

    @Component
    @Profile("!slice")
    static class Orders {
        final Queue<Order> arrived = new ConcurrentLinkedQueue<>();

        @Autowired
        Entries entries;

        @Autowired
        DSLContext jooq;

        @Autowired
        Ledger ledger;

        @QueueListener(value = "orders", topics = "order.placed", transactional = true)
        void book(Order order, JobContext job) {
            entries.save(new Entries.Entry(null, "repository " + job.attempt()));
            jooq.execute("insert into entry (text) values (?)", "jOOQ " + job.attempt());
            ledger.write("MyBatis " + job.attempt());
            Assert.state(job.attempt() > 1, "A planned failure");
            arrived.add(order);
        }

        @QueueListener(value = "reminders", cron = "@yearly")
        void remind() {}
    }
}
