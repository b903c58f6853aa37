package dev.rowcall.release;

import dev.rowcall.NonRetryableException;
import dev.rowcall.QueueListener;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.NewsletterDraft;
import dev.rowcall.newsletter.NewsletterStatus;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;

/** The newsletters of the first release. */
class NewsletterProgram extends Program {

    static final String LINK = "link ";

    private static final String FILE = """
            Email,Name,Town,Subscribed
            ann@example.com,Ann,Zürich,yes
            refused@example.com,,Bern,yes
            hangs@example.com,Hal,Chur,yes
            complained@example.com,,Sion,yes
            bo@example.com,Bo,Genève,yes
            no@example.com,,Thun,no
            """;

    @Autowired
    Newsletters newsletters;

    @Autowired
    Suppressions suppressions;

    @QueueListener(value = "newsletter", concurrency = "1")
    void send(NewsletterDelivery mail) throws InterruptedException {
        if (mail.email().startsWith("refused")) {
            failWhileFilling(new NonRetryableException("No such mailbox"));
        } else if (mail.email().startsWith("deferred")) {
            failWhileFilling(new IllegalStateException("Over quota"));
        } else if (mail.email().startsWith("hangs")) {
            System.out.println(LINK + mail.unsubscribeUrl().orElseThrow());
            hangWhileFilling(mail.email());
        }
        done.add(mail.subject() + " to " + mail.email() + ": " + mail.content());
    }

    @Override
    void fill() {
        long sent = draft("Sent", "ann@example.com", "skipped@example.com", "erased@example.com");
        suppressions.add("skipped@example.com", SuppressionReason.UNSUBSCRIBED);
        newsletters.start(sent);
        await(() -> newsletters.find(sent).orElseThrow().status() == NewsletterStatus.SENT);
        suppressions.add("erased@example.com", SuppressionReason.BOUNCED);
        newsletters.eraseAddress("erased@example.com");
        newsletters.start(draft("Deferred", "deferred@example.com"));
        await(() -> newsletters
                .findAddress("deferred@example.com")
                .get(0)
                .lastError()
                .isPresent());
        draft("Draft", "ann@example.com");
        newsletters.start(draft("Scheduled", "ann@example.com"), Instant.now().plus(HOUR));

        long sending = newsletters.create(
                NewsletterDraft.of("Sending", "{{name}} in {{town}}").withFrom("news@example.com"));
        newsletters.importRecipients(sending, new ByteArrayInputStream(FILE.getBytes(StandardCharsets.UTF_8)));
        newsletters.start(sending);
        await(() -> done.contains("hangs@example.com"));
    }

    @Override
    void leaveLooseEnds() {
        suppressions.add("complained@example.com", SuppressionReason.COMPLAINED);
        long paused = draft("Paused", "ann@example.com");
        newsletters.start(paused);
        newsletters.pause(paused);
        long cancelled = draft("Cancelled", "ann@example.com");
        newsletters.start(cancelled);
        newsletters.cancel(cancelled);
    }

    private long draft(String subject, String... recipients) {
        long id = newsletters.create(NewsletterDraft.of(subject, "Hello"));
        newsletters.addRecipients(id, List.of(recipients));
        return id;
    }
}
