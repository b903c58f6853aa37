package dev.rowcall.forward;

import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Outcome;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Sends a batch of jobs to a broker. It needs no care for their order: of each order key only one job is claimed at a time, and the
 * next only once that is DONE.
 */
record Forwarder(Destination destination) implements Handler {
    /** A worker holds no more than this of a batch's payloads, and one more. */
    private static final int CHARACTERS_AT_ONCE = 1024 * 1024;

    /** Each message has headers of its own. A circuit belongs to a partition. */
    @Override
    public Object kindOf(Attempt attempt) {
        return attempt.partition();
    }

    @Override
    public Outcome handle(List<Attempt> batch) throws InterruptedException {
        Iterator<Attempt> left = batch.iterator();
        while (left.hasNext()) {
            List<Message> messages = readSome(left);
            try {
                destination.send(messages);
            } catch (InterruptedException stopped) {
                throw stopped;
            } catch (Exception outage) {
                // One by one, since the failure of a whole batch does not count for its circuit.
                messages.stream()
                        .filter(message -> !message.attempt().isSetAside())
                        .forEach(message -> message.failForNow(outage));
                left.forEachRemaining(attempt -> attempt.fail(outage));
            }
        }
        return Outcome.DONE;
    }

    private static List<Message> readSome(Iterator<Attempt> attempts) {
        List<Message> messages = new ArrayList<>();
        for (int characters = 0; characters < CHARACTERS_AT_ONCE && attempts.hasNext(); ) {
            Attempt attempt = attempts.next();
            try {
                Message message = Message.of(attempt);
                messages.add(message);
                characters += message.body().length();
            } catch (RuntimeException unreadable) {
                attempt.fail(unreadable);
            }
        }
        return messages;
    }
}
