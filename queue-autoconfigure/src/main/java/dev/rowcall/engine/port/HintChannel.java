package dev.rowcall.engine.port;

import java.util.Optional;
import java.util.function.Consumer;

/** Carries one database's hints to the other nodes, with no promise that they arrive. */
public interface HintChannel {

    /** Starts sending. */
    void start();

    /**
     * Starts receiving too.
     *
     * @param onGap called when hints may have been missed
     */
    void listen(Consumer<Hint> receiver, Runnable onGap);

    /** Returns at once, from any thread. */
    void send(Hint hint);

    /** The name under which an insert may send its own hint, which spares it a hop. Empty while other hints are being sent. */
    default Optional<String> senderIfQuiet() {
        return Optional.empty();
    }

    /** Sends what is pending, then frees all threads and connections. */
    void stop();

    /** Why this node relies on polling; empty while hints arrive. */
    Optional<String> whyPolling();

    /** False if the node polls by design, so that this is no cause for alarm. */
    default boolean isMeantToCarry() {
        return true;
    }

    /** A channel that carries nothing. */
    static HintChannel none(String reason) {
        return new HintChannel() {
            @Override
            public void start() {}

            @Override
            public void listen(Consumer<Hint> receiver, Runnable onGap) {}

            @Override
            public void send(Hint hint) {}

            @Override
            public void stop() {}

            @Override
            public boolean isMeantToCarry() {
                return false;
            }

            @Override
            public Optional<String> whyPolling() {
                return Optional.of(reason);
            }
        };
    }
}
