package dev.rowcall.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.task.Errors;
import dev.rowcall.testsupport.TestDatabase;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;

/** Gives each test an empty database, and closes what the test started before dropping it. */
public abstract class DatabaseTest {

    /** With this, only a notification or a local enqueue can make a job run during a test. */
    protected static final String NO_POLLING = "rowcall.poll-interval=1h";

    protected static final String QUICK_RETRIES = "rowcall.defaults.initial-backoff=10ms";

    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();

    protected final SteppedClock clock;
    protected TestDatabase database;

    protected DatabaseTest() {
        this(Product.POSTGRESQL);
    }

    protected DatabaseTest(Product product) {
        database = closing(product.newDatabase());
        clock = new SteppedClock(product);
    }

    protected App start(Object... parts) {
        return closing(new App(database.url(), parts));
    }

    /** A node that does nothing until the {@link #clock} moves. */
    protected App startStepped(Object... parts) {
        return closing(clock.start(database.url(), parts));
    }

    protected final <T extends AutoCloseable> T closing(T resource) {
        started.push(resource);
        return resource;
    }

    /** Asserts that start-up stops, and returns every message and advice of the failure as one text. */
    protected String startUpFailure(Object... parts) {
        Throwable failure = Assertions.catchThrowable(() -> start(parts));
        assertThat(failure).as("the start-up failure").isNotNull();
        return Errors.chain(failure).map(Throwable::getMessage).collect(Collectors.joining("\n"));
    }

    protected long jobsIn(String status) {
        return database.number("select count(*) from rowcall_job where status = ?", status);
    }

    protected static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    @AfterEach
    protected void closeEverything() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }
}
