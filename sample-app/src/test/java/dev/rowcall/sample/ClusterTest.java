package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.MySqlServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The founding case, on real processes. {@code -Dtest.recipients=50000} runs it at full size. */
@Tag("slow")
class ClusterTest {

    private static final int RECIPIENTS = Integer.getInteger("test.recipients", 2_000);
    private static final int CONNECTIONS_PER_NODE = 10;

    @Test
    void threeNodesSendOneMailEachAndAKilledNodeLosesNobody() {
        try (TestDatabase database = new TestDatabase()) {
            sendTwoNewslettersAndKillANode(database);
        }
    }

    @Test
    @Tag("long")
    void theSameHoldsOnMySql() throws IOException {
        try (MySqlServer server = new MySqlServer(MySqlServer.Kind.MYSQL)) {
            sendTwoNewslettersAndKillANode(server.newDatabase());
        }
    }

    private static void sendTwoNewslettersAndKillANode(TestDatabase database) {
        try (MailServer relay = new MailServer();
                SampleNode first = node(database, relay, "first");
                SampleNode second = node(database, relay, "second");
                SampleNode third = node(database, relay, "third")) {
            Stream.of(first, second, third).forEach(SampleNode::url);

            // No node gets ahead of one that the machine has been slow to wake.
            AtomicBoolean allBusy = new AtomicBoolean();
            relay.onRecipient(address -> upTo(Eventually.PATIENCE).until(() -> allBusy.get()));
            assertThat(first.upload("One", addresses("one")).statusCode()).isEqualTo(201);
            eventually(
                    () -> assertThat(database.number("select count(distinct processed_by) from newsletter_recipient"))
                            .isEqualTo(3));
            allBusy.set(true);
            relay.onRecipient(address -> {});
            awaitSent(second, 1);
            assertThat(relay.recipients()).hasSize(RECIPIENTS);
            assertThat(Set.copyOf(relay.recipients())).hasSize(RECIPIENTS);
            assertThat(database.number("select count(distinct processed_by) from newsletter_recipient"))
                    .isEqualTo(3);

            // The relay keeps one of the third node's mails waiting, so that the node dies with rows in hand.
            Semaphore killed = new Semaphore(0);
            AtomicBoolean held = new AtomicBoolean();
            relay.onRecipient(address -> {
                if (!held.get() && isClaimedBy(database, address, "third") && held.compareAndSet(false, true)) {
                    killed.acquireUninterruptibly();
                }
            });
            first.upload("Two", addresses("two"));
            upTo(Duration.ofMinutes(2)).untilTrue(held);
            third.process.kill();
            killed.release();
            awaitSent(second, 2);
            assertThat(Set.copyOf(relay.recipients())).hasSize(2 * RECIPIENTS);
            assertThat(relay.count()).isLessThanOrEqualTo(2 * RECIPIENTS + CONNECTIONS_PER_NODE);
            assertThat(database.number("select sum(recoveries) from newsletter_recipient"))
                    .isPositive();
        }
    }

    private static boolean isClaimedBy(TestDatabase database, String address, String node) {
        return database.texts(
                        "select processed_by from newsletter_recipient where newsletter_id = 2 and lower(newsletter_recipient_email) = ?",
                        address)
                .contains(node);
    }

    private static SampleNode node(TestDatabase database, MailServer relay, String name) {
        return new SampleNode(
                "rowcall.node=" + name,
                "spring.datasource.url=" + database.url(),
                "spring.mail.host=127.0.0.1",
                "spring.mail.port=" + relay.port(),
                "rowcall.lease=6s");
    }

    private static String addresses(String domain) {
        return IntStream.range(0, RECIPIENTS)
                .mapToObj(number -> "reader-%d@%s.example".formatted(number, domain))
                .collect(Collectors.joining("\n", "email\n", "\n"));
    }

    private static void awaitSent(SampleNode node, long id) {
        JsonNode counts = upTo(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(500))
                .until(
                        () -> node.json("/api/newsletters/" + id),
                        now -> now.get("status").asString().equals("SENT"));
        assertThat(counts.get("sent").asInt()).isEqualTo(RECIPIENTS);
    }
}
