package dev.rowcall.job;

import dev.rowcall.JobInterceptor;
import dev.rowcall.JobOptions;
import dev.rowcall.engine.Engine;
import dev.rowcall.engine.Hint;
import dev.rowcall.engine.QueueNames;
import dev.rowcall.store.Database;
import dev.rowcall.store.Dialect;
import dev.rowcall.store.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.util.Assert;

/** Checks and stores new jobs, and announces them once they are committed. */
public final class Enqueuer {

    private static final int JOBS_PER_STATEMENT = 10_000;
    private static final int CHARACTERS_PER_STATEMENT = 4 * 1024 * 1024;

    private final Database database;
    private final Engine engine;
    private final Payloads payloads;
    private final Supplier<List<JobInterceptor>> interceptors;
    private final Set<String> otherTablesQueues;

    public Enqueuer(
            Database database,
            Engine engine,
            Payloads payloads,
            Supplier<List<JobInterceptor>> interceptors,
            Set<String> otherTablesQueues) {
        this.database = database;
        this.engine = engine;
        this.payloads = payloads;
        this.interceptors = interceptors;
        this.otherTablesQueues = otherTablesQueues;
    }

    List<Long> enqueue(String queue, Collection<?> values, JobOptions given) {
        QueueNames.check(queue);
        if (otherTablesQueues.contains(queue)) {
            throw new IllegalArgumentException(
                    "The queue '" + queue + "' takes recipients, not jobs. Add them through the Newsletters bean");
        }
        Assert.notNull(values, "The payloads are null");
        Assert.notNull(given, "The options are null. Pass JobOptions.defaults()");
        JobOptions options = given;
        for (JobInterceptor interceptor : interceptors.get()) {
            options = interceptor.beforeEnqueue(queue, options);
        }
        // All input is turned into JSON first, so that a bad payload is refused before any SQL has run.
        List<Dialect.NewJobs> statements = statements(queue, values, options);
        if (statements.isEmpty()) {
            return List.of();
        }
        return statements.size() == 1
                ? database.insert(tx -> insert(tx, statements))
                : database.write(tx -> insert(tx, statements));
    }

    private List<Dialect.NewJobs> statements(String queue, Collection<?> values, JobOptions options) {
        String headers = payloads.writeHeaders(queue, options.headers());
        List<Dialect.NewJobs> statements = new ArrayList<>();
        List<String> chunk = new ArrayList<>();
        int characters = 0;
        for (Object value : values) {
            if (statements.isEmpty() || chunk.size() == JOBS_PER_STATEMENT || characters > CHARACTERS_PER_STATEMENT) {
                chunk = new ArrayList<>();
                characters = 0;
                statements.add(new Dialect.NewJobs(
                        queue, chunk, headers, options, engine.settings().node()));
            }
            String json = payloads.write(queue, value);
            chunk.add(json);
            characters += json.length();
        }
        return statements;
    }

    private List<Long> insert(Tx tx, List<Dialect.NewJobs> statements) {
        List<Long> ids = new ArrayList<>();
        for (Dialect.NewJobs jobs : statements) {
            Dialect.InsertedJobs inserted = database.dialect().insertJobs(tx, jobs);
            Hint first = inserted.first();
            if (ids.isEmpty()) {
                tx.afterCommit(() -> engine.announce(first));
            }
            ids.addAll(inserted.ids());
        }
        return Collections.unmodifiableList(ids);
    }
}
