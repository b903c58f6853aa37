package dev.rowcall.harness;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobHandler;
import dev.rowcall.ListenerOptions;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.job.Jobs;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.testsupport.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lets one test run on both queue tables. Each row carries a number, which is its payload or part of its address. */
public enum Rows {
    JOBS("work", "rowcall_job", "status", "READY", "DONE"),
    RECIPIENTS(Newsletters.QUEUE, "newsletter_recipient", "newsletter_recipient_status", "NOT_SENT", "SENT");

    private final String queue;
    private final String table;
    private final String status;
    private final String ready;
    private final String done;

    Rows(String queue, String table, String status, String ready, String done) {
        this.queue = queue;
        this.table = table;
        this.status = status;
        this.ready = ready;
        this.done = done;
    }

    /** For tests that start processes: jobs, and with the profile {@code long} recipients too. */
    public static Stream<Rows> forSlowTests() {
        return Boolean.getBoolean("test.everywhere") ? Stream.of(values()) : Stream.of(JOBS);
    }

    /** Deletes all jobs and newsletters, and all that belongs to them. */
    public static void deleteAll(App app) {
        new Stores(app).database().inEngineTransaction(app.bean(Jobs.class).changes()::deleteEverything);
        Stream.of(
                        "rowcall_schedule",
                        "rowcall_schedule_tag",
                        "rowcall_subscription",
                        "rowcall_passed_over",
                        "rowcall_pace",
                        "rowcall_suppression",
                        "newsletter")
                .forEach(table -> app.jdbc().update("delete from " + table));
    }

    public String queue() {
        return queue;
    }

    public String table() {
        return table;
    }

    /** Adds the rows numbered from {@code first}, by plain SQL and with no notification. */
    public void insert(TestDatabase database, int first, int count) {
        String rows = IntStream.range(first, first + count)
                .mapToObj((this == JOBS ? "('work', '%d')" : "(1, '%d@example.com')")::formatted)
                .collect(Collectors.joining(", "));
        if (this == JOBS) {
            database.jdbc().execute("insert into rowcall_job (queue, payload) values " + rows);
            return;
        }
        if (database.number("select count(*) from newsletter where newsletter_id = 1") == 0) {
            database.jdbc().execute("insert into newsletter (newsletter_id, newsletter_content) values (1, 'Hello')");
        }
        database.jdbc()
                .execute("insert into newsletter_recipient (newsletter_id, newsletter_recipient_email) values " + rows);
    }

    /** Adds the rows numbered from 0 through the API. */
    public void add(App app, int count) {
        IntStream numbers = IntStream.range(0, count);
        if (this == JOBS) {
            app.jobs().enqueueAll(queue, numbers.boxed().toList());
        } else {
            long id = app.newsletters().create(NewsletterDraft.of("News", "Hello"));
            app.newsletters()
                    .addRecipients(id, numbers.mapToObj(n -> n + "@example.com").toList());
            app.newsletters().start(id);
        }
    }

    public void listen(App app, JobHandler<Integer> handler) {
        listen(app.listeners(), ListenerOptions.defaults(), handler);
    }

    public void listen(QueueListenerRegistry listeners, ListenerOptions options, JobHandler<Integer> handler) {
        if (this == JOBS) {
            listeners.register(queue, Integer.class, options, handler);
        } else {
            listeners.register(
                    queue,
                    NewsletterDelivery.class,
                    options,
                    (delivery, job) ->
                            handler.handle(Integer.valueOf(delivery.email().split("@")[0]), job));
        }
    }

    public long ready(TestDatabase database) {
        return inStatus(database, ready);
    }

    public long done(TestDatabase database) {
        return inStatus(database, done);
    }

    public long inStatus(TestDatabase database, String wanted) {
        return database.number("select count(*) from %s where %s = ?".formatted(table, status), wanted);
    }

    /** The value of an aggregate such as {@code max(attempts)} over all rows. */
    public long total(TestDatabase database, String aggregate) {
        return database.number("select " + aggregate + " from " + table);
    }

    public void awaitDone(TestDatabase database, long count) {
        eventually(() -> assertThat(done(database)).as("rows that are " + done).isEqualTo(count));
    }
}
