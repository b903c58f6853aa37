package dev.rowcall.store.postgresql;

import dev.rowcall.store.Database;
import dev.rowcall.task.Backoff;
import dev.rowcall.task.Errors;
import dev.rowcall.task.Task;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.support.JdbcUtils;

/**
 * Receives hints with LISTEN, on a connection of its own.
 *
 * <p>A half-open connection reports no error and delivers nothing. So after a silence the node notifies itself, and counts as listening only while such probes come back.
 */
final class NotificationListener {

    private static final Logger log = LoggerFactory.getLogger(NotificationListener.class);
    private static final int READ_MILLIS = 200;
    private static final Duration SILENCE = Duration.ofSeconds(5);
    private static final Duration ECHO = Duration.ofSeconds(2);
    private static final Backoff WHEN_DEAF = new Backoff(Duration.ofSeconds(1), 4, Duration.ofMinutes(10));

    private static final String BEHIND_A_POOLER =
            "Behind PgBouncer in transaction mode, set rowcall.datasource.url to a direct connection";

    private final Database database;
    private final Notifier notifier;
    private final Consumer<Notification> receiver;
    private final Runnable onGap;
    private final Task task = new Task("listen", this::runOnce).optional();
    private volatile @Nullable Connection connection;
    private volatile @Nullable String whyPolling = "the LISTEN connection is being opened";
    private @Nullable AtomicReference<@Nullable Long> probeSentAt;
    private long lastHeard;
    private int unansweredProbes;

    NotificationListener(Database database, Notifier notifier, Consumer<Notification> receiver, Runnable onGap) {
        this.database = database;
        this.notifier = notifier;

        this.receiver = receiver;
        this.onGap = onGap;
    }

    Task task() {
        return task;
    }

    void stop() {
        task.stop(Duration.ofMillis(2L * READ_MILLIS));
        disconnect();
    }

    Optional<String> whyPolling() {
        return Optional.ofNullable(whyPolling);
    }

    private Duration runOnce() throws SQLException {
        try {
            if (connection == null && !connect()) {
                return deaf("the connection shares its session with others, so it cannot LISTEN. ");
            }
            PGNotification[] received = Objects.requireNonNull(connection)
                    .unwrap(PGConnection.class)
                    .getNotifications(READ_MILLIS);
            if (received == null || received.length == 0) {
                return afterSilence();
            }
            heard(received);
            return Duration.ZERO;
        } catch (SQLException | RuntimeException error) {
            whyPolling = "the LISTEN connection failed: " + Errors.summary(error);
            disconnect();
            throw error;
        }
    }

    private void heard(PGNotification[] received) {
        for (PGNotification each : received) {
            Notification notification = Notification.parse(each.getParameter());
            if (!notification.sender().equals(notifier.sender())) {
                receiver.accept(notification);
            }
        }

        lastHeard = System.nanoTime();
        probeSentAt = null;
        unansweredProbes = 0;
        whyPolling = null;
    }

    private Duration afterSilence() {
        if (probeSentAt == null) {
            if (System.nanoTime() - lastHeard > SILENCE.toNanos()) {
                probe();
            }
            return Duration.ZERO;
        }
        Long sentAt = probeSentAt.get();
        if (sentAt == null || System.nanoTime() - sentAt < ECHO.toNanos()) {
            return Duration.ZERO;
        }
        return deaf("notifications do not arrive on the LISTEN connection. ");
    }

    private Duration deaf(String reason) {
        whyPolling = reason + BEHIND_A_POOLER;
        if (++unansweredProbes == 1) {
            log.warn("Rowcall reconnects, and polls for now, because {}", whyPolling);
        }
        disconnect();
        return WHEN_DEAF.after(unansweredProbes);
    }

    private void probe() {
        AtomicReference<@Nullable Long> sentAt = new AtomicReference<>();
        probeSentAt = sentAt;
        notifier.probe(() -> sentAt.set(System.nanoTime()));
    }

    /** Returns false if a LISTEN would stay behind on a session that a pooler lends to others. */
    private boolean connect() throws SQLException {
        Connection open = database.connectUnpooled();
        connection = open;
        open.setAutoCommit(true);
        open.setNetworkTimeout(Runnable::run, (int) database.timeout().toMillis());
        if (Sessions.isShared(open, database)) {
            return false;
        }
        try (Statement statement = open.createStatement()) {
            statement.execute("listen " + Notification.CHANNEL);
        }
        probe();
        onGap.run();
        return true;
    }

    private void disconnect() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                // If it came from a pool after all, it must not go back there still listening.
                open.unwrap(Connection.class).close();
            }
        } catch (SQLException error) {
            log.debug("The LISTEN connection did not close cleanly", error);
        } finally {
            JdbcUtils.closeConnection(open);
        }
    }
}
