package dev.rowcall.harness;

import static dev.rowcall.testsupport.Background.inTime;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.rowcall.autoconfigure.Stores;
import dev.rowcall.store.jdbc.Placeholders;
import dev.rowcall.task.Problem;
import dev.rowcall.task.SteppedScheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The time of some nodes: that of their tasks, and that which their statements read. It moves only when a test moves it. */
public final class SteppedClock {

    private static final Duration STEP = Duration.ofMillis(50);
    private static final Duration LONGEST = Duration.ofMinutes(2);

    private final SteppedScheduler scheduler = new SteppedScheduler();
    private final List<Placeholders> statements = new CopyOnWriteArrayList<>();
    private final Product product;
    private final Instant start;

    /** It starts so late that a row which takes its time from a column's default is due. */
    public SteppedClock(Product product) {
        this(product, Instant.parse("2100-01-02T00:00:00Z"));
    }

    public SteppedClock(Product product, Instant start) {
        this.product = product;
        this.start = start;
        scheduler.onMove(this::tellNodes);
    }

    /** Starts a node on this clock, from the parts that {@link App} takes. It hears of other nodes' work by polling. */
    public App start(String url, Object... parts) {
        App node = new App(
                url,
                Stream.concat(
                                Stream.of(
                                        scheduler,
                                        "rowcall.notifications.enabled=false",
                                        "rowcall.worker.shutdown-grace=0s"),
                                Stream.of(parts))
                        .toArray());
        statements.add(new Stores(node).database().placeholders());
        tellNodes();
        return node;
    }

    public Instant now() {
        return start.plus(scheduler.elapsed()).truncatedTo(ChronoUnit.MICROS);
    }

    /** Steps the time on until the assertion holds. */
    public void until(Runnable assertion) {
        Instant end = now().plus(LONGEST);
        advance(Duration.ZERO);
        while (now().isBefore(end) && catchThrowable(assertion::run) != null) {
            advance(STEP);
        }
        assertion.run();
    }

    /** Lets so much time pass, in which the nodes do all that they would. */
    public void advance(Duration length) {
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            inTime(() -> scheduler.advance(length));
        } else {
            scheduler.advance(length);
        }
    }

    /** Jumps over so much time, and then lets the nodes do what is due. */
    public void skip(Duration length) {
        freeze(length);
        advance(Duration.ZERO);
    }

    /** Moves the time on with nothing done. */
    public void freeze(Duration length) {
        scheduler.freeze(length);
    }

    /** The tasks that keep failing. */
    public List<Problem> problems() {
        return scheduler.problems();
    }

    private void tellNodes() {
        String now = product.literal(now());
        statements.forEach(ofANode -> ofANode.setNow(now));
    }
}
