package dev.rowcall.newsletter.sending;

import dev.rowcall.BatchContext;
import dev.rowcall.GroupInfo;
import dev.rowcall.JobContext;
import dev.rowcall.newsletter.Newsletters;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** The context of a test mail, which has one attempt and no row. */
final class TestMailContext implements BatchContext, JobContext {

    private final String key = UUID.randomUUID().toString();
    private final String database;

    TestMailContext(String database) {
        this.database = database;
    }

    @Override
    public String database() {
        return database;
    }

    @Override
    public JobContext job(int index) {
        return this;
    }

    @Override
    public void fail(int index, Throwable cause) {
        throw new IllegalStateException(cause);
    }

    @Override
    public long id() {
        return 0;
    }

    @Override
    public String idempotencyKey() {
        return key;
    }

    @Override
    public String queue() {
        return Newsletters.QUEUE;
    }

    @Override
    public int attempt() {
        return 1;
    }

    @Override
    public int maxAttempts() {
        return 1;
    }

    @Override
    public Map<String, String> headers() {
        return Map.of();
    }

    @Override
    public Optional<String> partition() {
        return Optional.empty();
    }

    @Override
    public boolean isStopRequested() {
        return false;
    }

    @Override
    public void snooze(Duration delay) {
        throw new IllegalStateException("The listener postponed it");
    }

    @Override
    public void reportProgress(int percent, String message) {
        // A delivery has no progress.
    }

    @Override
    public Set<String> tags() {
        return Set.of();
    }

    @Override
    public void checkpoint(Object value) {
        throw new IllegalStateException("A delivery is no job, and so has no checkpoint");
    }

    @Override
    public <T> Optional<T> lastCheckpoint(Class<T> type) {
        return Optional.empty();
    }

    @Override
    public Optional<GroupInfo> finishedGroup() {
        return Optional.empty();
    }
}
