package dev.rowcall.workflow;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.workflow.store.WorkflowRepository;
import org.jspecify.annotations.Nullable;

/**
 * What one run publishes. A replay comes by the earlier values again, so a value is held back until the run is past its records. Then the
 * latest one is the true one, whatever a deploy has added or removed.
 */
final class PublishedState {
    private final Attempt attempt;
    private final Records records;
    private @Nullable String stored;
    private @Nullable String latest;
    private boolean pastTheRecords;

    PublishedState(Attempt attempt, Records records) {
        this.attempt = attempt;
        this.records = records;
        this.pastTheRecords = attempt.workflow().stage() == Stage.NEW;
    }

    void publish(String json) {
        if (latest == null) {
            stored = records.standing().state();
        }
        latest = json;
        if (pastTheRecords) {
            store();
        }
    }

    /** The run is about to do something new, or to end as it should. */
    void store() {
        pastTheRecords = true;
        String json = latest;
        if (json != null && !json.equals(stored)) {
            records.change(tx -> new WorkflowRepository(tx).setState(attempt.id(), json));
            stored = json;
        }
    }
}
