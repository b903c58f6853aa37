package dev.rowcall.newsletter;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.newsletter.ScriptedRelay.Step;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two nodes send many newsletters at once, and the relay treats each in a way that its seed decides. */
@Tag("long")
class RelayPropertyTest extends DatabaseTest {

    private static final long FIRST_SEED = Long.getLong("relay.seed", 1);
    private static final int ATTEMPTS = 6;

    /** How the relay treats the recipients at one domain. */
    private static final class Behaviour {
        private final Random random;
        private final int size;
        private final Set<Integer> bad = new HashSet<>();
        private final Step step;
        private final String badReply;
        private final String blockReply;
        private final int blockAfter;
        private final int blockLength;
        private final double flakiness;
        private int asked;
        private int blocked;

        Behaviour(long seed) {
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            size = pick(1, 8, 40, 150);
            double share = pick(0.0, 0.0, 0.03, 0.3, 1.0);
            IntStream.range(0, size).filter(n -> random.nextDouble() < share).forEach(bad::add);
            step = pick(Step.RCPT, Step.TEXT);
            badReply = pick(
                    "550 5.1.1 Unknown", "550 Unbekannt", "554 5.7.1 Denied", "552 Full" + ScriptedRelay.THEN_RESET);
            blockReply = pick("554 5.7.1 Denied", "550 配額", "451 Later", "421 Bye");
            // A block that meets only the last few recipients cannot be told from bad addresses.
            blockAfter = random.nextInt(Math.max(1, size - 30));
            blockLength = size < 40 ? 0 : pick(0, 3, 20, Integer.MAX_VALUE);
            flakiness = pick(0.0, 0.0, 0.05);
        }

        synchronized String reply(Step at, int recipient) {
            if (at == step && asked++ >= blockAfter && blocked++ < blockLength) {
                return blockReply;
            }
            if (at == step && bad.contains(recipient)) {
                return badReply;
            }
            return random.nextDouble() < flakiness ? pick(ScriptedRelay.THEN_RESET, "451 Hiccup", "251 Fine") : null;
        }

        @SafeVarargs
        private <T> T pick(T... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }

    @Test
    void nobodyIsMissedCopiesAreBoundedAndTheSendEndsOrSaysWhyNot() {
        ScriptedRelay relay = closing(new ScriptedRelay());
        Map<Long, Behaviour> behaviours = new ConcurrentHashMap<>();
        relay.script = (step, address, connection) -> {
            String[] numbers = address.split("\\D+");
            return step == Step.RCPT || step == Step.TEXT
                    ? behaviours.get(Long.valueOf(numbers[1])).reply(step, Integer.parseInt(numbers[0]))
                    : null;
        };
        Object[] node = {
            LeanApplication.class,
            relay.properties(),
            "rowcall.defaults.initial-backoff=100ms",
            "rowcall.defaults.max-attempts=" + ATTEMPTS
        };
        Newsletters newsletters = start(node).newsletters();
        start(node);
        Map<Long, Long> ids = new TreeMap<>();
        LongStream.range(FIRST_SEED, FIRST_SEED + 40).forEach(seed -> {
            behaviours.put(seed, new Behaviour(seed));
            long id = newsletters.create(NewsletterDraft.of("News", "Hello"));
            newsletters.addRecipients(
                    id,
                    numbers(behaviours.get(seed).size).stream()
                            .map(n -> address(n, seed))
                            .toList());
            newsletters.start(id);
            ids.put(seed, id);
        });

        ids.forEach((seed, id) -> upTo(Duration.ofMinutes(2))
                .untilAsserted(() -> assertEnded(
                        seed, behaviours.get(seed), newsletters.find(id).orElseThrow())));

        ids.keySet()
                .forEach(seed -> numbers(behaviours.get(seed).size).forEach(n -> {
                    RecipientInfo recipient =
                            newsletters.findAddress(address(n, seed)).get(0);
                    int copies = Collections.frequency(relay.stored, recipient.email());
                    assertThat(copies)
                            .as("%s", recipient)
                            .isBetween(recipient.status() == RecipientStatus.SENT ? 1 : 0, ATTEMPTS);
                    if (!behaviours.get(seed).bad.contains(n)) {
                        assertThat(recipient.status()).as("%s", recipient).isNotEqualTo(RecipientStatus.FAILED);
                    }
                }));
    }

    private static void assertEnded(long seed, Behaviour relay, NewsletterInfo now) {
        if (relay.blockLength != Integer.MAX_VALUE) {
            assertThat(now.sent()).as("seed %d: %s", seed, now).isEqualTo(relay.size - relay.bad.size());
        }
        assertThat(now.status() == NewsletterStatus.SENT || now.whyStalled().isPresent())
                .as("seed %d: %s", seed, now)
                .isTrue();
    }

    private static String address(int recipient, long seed) {
        return recipient + "@seed" + seed + ".example";
    }
}
