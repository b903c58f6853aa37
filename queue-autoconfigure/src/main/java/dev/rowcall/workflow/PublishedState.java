package dev.rowcall.workflow;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.workflow.store.WorkflowRepository;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one run publishes. A replay comes by the earlier values again, so they are held back until it is known to be past the stored one.
 * That it does something new is no proof, since a deploy may have added a step anywhere.
 */
final class PublishedState {
    private final Attempt attempt;
    private final Records records;
    private final UnaryOperator<String> encode;
    private final UnaryOperator<String> decode;
    private @Nullable String stored;
    private @Nullable String latest;
    private boolean hasMetTheStored;
    private boolean replaying;

    /** It compares values as JSON, since a codec may give another text each time. */
    PublishedState(Attempt attempt, Records records, UnaryOperator<String> encode, UnaryOperator<String> decode) {
        this.encode = encode;
        this.decode = decode;
        this.attempt = attempt;
        this.records = records;
        this.replaying = attempt.workflow().stage() != Stage.NEW;
    }

    void publish(String json) {
        if (latest == null) {
            stored = Optional.ofNullable(records.standing().state()).map(decode).orElse(null);
        }
        latest = json;
        hasMetTheStored |= stored == null || json.equals(stored);
        if (!replaying) {
            store();
        }
    }

    /** The run is about to do something new. */
    void storeUnlessBehind(BooleanSupplier hasComeToAllRecords) {
        if (!replaying || hasMetTheStored || (latest != null && hasComeToAllRecords.getAsBoolean())) {
            store();
        }
    }

    /** The method has come to its end, or to that of its round. */
    void store() {
        replaying = false;
        String json = latest;
        if (json != null && !json.equals(stored)) {
            String encoded = encode.apply(json);
            records.change(tx -> new WorkflowRepository(tx).setState(attempt.id(), encoded));
            stored = json;
        }
    }
}
