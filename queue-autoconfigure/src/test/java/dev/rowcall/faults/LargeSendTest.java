package dev.rowcall.faults;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.MailServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.RejectException;

/** Newsletters at full size, in processes with 256 MB of heap. */
@Tag("long")
@Timeout(value = 1, unit = TimeUnit.HOURS)
class LargeSendTest extends DatabaseTest {
    private static final String FULL_JIT = "-XX:TieredStopAtLevel=4";

    private final MailServer relay = closing(new MailServer());
    private final AtomicIntegerArray copies = new AtomicIntegerArray(1_000_000);

    /** Imports files of two sizes, and sends the larger. */
    static class Importer {
        @Autowired
        Newsletters newsletters;

        public static void main(String[] arguments) {
            LeanApplication.run(Importer.class, arguments);
        }

        @EventListener(ApplicationReadyEvent.class)
        void run() throws IOException {
            long id = 0;
            for (int rows : List.of(50_000, 250_000, 1_000_000)) {
                Path file = Files.createTempFile("recipients", ".csv");
                Stream<String> lines =
                        IntStream.range(0, rows).mapToObj(n -> "%d@example.com,Reader %d,Oslo".formatted(n, n));
                Files.write(file, (Iterable<String>) Stream.concat(Stream.of("email,name,city"), lines)::iterator);
                id = newsletters.create(NewsletterDraft.of("For {{name}}", "<p>Hello {{name}} in {{city}}</p>"));
                long start = System.nanoTime();
                long added = newsletters
                        .importRecipients(id, Files.newInputStream(file))
                        .added();
                System.out.printf("Imported %d in %d ms%n", added, (System.nanoTime() - start) / 1_000_000);
                Files.delete(file);
            }
            newsletters.start(id);
        }
    }

    @Test
    void aMillionRecipientsAreImportedAndSent() {
        relay.onlyCount();
        relay.onStored(this::tally);
        ChildJvm node = closing(
                new ChildJvm(Importer.class, ScriptedNode.arguments(database, with("rowcall.lease=60s", FULL_JIT))));

        upTo(Duration.ofMinutes(10)).until(() -> relay.count() > 0 || !node.isAlive());
        System.out.println(
                node.awaitOutput("(?s)Imported.*Imported 1000000 in \\d+ ms").group());
        upTo(Duration.ofMinutes(45)).until(() -> relay.count() >= copies.length() || !node.isAlive());

        assertThat(IntStream.range(0, copies.length())
                        .filter(n -> copies.get(n) != 1)
                        .count())
                .isZero();
    }

    @Test
    void threeNodesMissNobodyDespiteKillsAndAMisbehavingRelay() {
        int recipients = 200_000;
        int kills = 5;
        AtomicInteger unconfirmed = misbehave();
        App observer = start(LeanApplication.class, "rowcall.worker.enabled=false");
        String[] properties = with(
                "rowcall.lease=6s", "rowcall.defaults.initial-backoff=100ms", "rowcall.defaults.max-recoveries=10");
        List<ChildJvm> nodes = new ArrayList<>(Stream.generate(() -> closing(ScriptedNode.start(database, properties)))
                .limit(3)
                .toList());
        observer.newsletters()
                .start(observer.draft(
                        "News",
                        "<p>Hello {{email}}</p>",
                        numbers(recipients).stream()
                                .map(n -> n + "@example.com\n")
                                .collect(Collectors.joining())));

        for (int kill = 1; kill <= kills; kill++) {
            int sent = kill * recipients / (kills + 1);
            upTo(Duration.ofMinutes(10)).until(() -> relay.count() > sent);
            nodes.set(kill % 3, closing(ScriptedNode.start(database, properties)))
                    .kill();
        }

        upTo(Duration.ofMinutes(10))
                .pollInterval(Duration.ofSeconds(2))
                .until(() -> Rows.RECIPIENTS.done(database) == recipients);
        System.out.printf(
                "%d mails to %d recipients, with %d kills and %d unconfirmed mails%n",
                relay.count(), recipients, kills, unconfirmed.get());
        assertThat(IntStream.range(0, recipients)
                        .filter(n -> copies.get(n) == 0)
                        .count())
                .isZero();
        assertThat(relay.count()).isLessThanOrEqualTo(recipients + unconfirmed.get() + kills * 10);
    }

    /** Returns the count of mails that the relay stores and does not confirm. */
    private AtomicInteger misbehave() {
        Random random = new Random(1);
        AtomicInteger unconfirmed = new AtomicInteger();
        relay.onlyCount();
        relay.onSender(address -> {
            switch (random.nextInt(20_000) / 20) {
                case 0 -> throw new DropConnectionException(421, "Closing");
                case 1 -> throw new MailServer.HangUp();
                default -> {}
            }
        });
        relay.onRecipient(address -> {
            int luck = random.nextInt(20_000);
            if (luck < 100) {
                throw new RejectException(451, luck == 0 ? "Throttling failure" : "Try later");
            }
        });
        relay.onStored(address -> {
            tally(address);
            if (random.nextInt(2_000) == 0) {
                unconfirmed.incrementAndGet();
                throw new MailServer.HangUp();
            }
        });
        return unconfirmed;
    }

    private void tally(String address) {
        copies.incrementAndGet(Integer.parseInt(address.substring(0, address.indexOf('@'))));
    }

    private String[] with(String... more) {
        return Stream.concat(Stream.of(relay.properties()), Stream.of(more)).toArray(String[]::new);
    }
}
