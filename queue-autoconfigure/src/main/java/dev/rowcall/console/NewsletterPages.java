package dev.rowcall.console;

import dev.rowcall.flow.Pauses;
import dev.rowcall.inspect.Activity;
import dev.rowcall.inspect.LiveNode;
import dev.rowcall.inspect.NewsletterState;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.RecipientStatus;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.ServerResponse;

/** Newsletters, their progress and failures, and what can be done to them. */
public final class NewsletterPages {
    private static final int PAGE = 50;
    private static final int BARS_IN_A_LIST = 5;

    /** Each node's share takes a read of every recipient. */
    private static final int MOST_RECIPIENTS_BY_NODE = 200_000;

    private static final Set<String> SENDING = Set.of("NOT_SENT", "PROCESSING");

    record Line(NewsletterState newsletter, @Nullable Counts counts) {}

    record Counts(
            long open,
            long ended,
            boolean capped,
            long failures,
            String sent,
            String failed,
            String skipped,
            String notSent) {
        long total() {
            return open + ended;
        }

        long percent() {
            return ended * 100 / Math.max(1, total());
        }
    }

    private final Database database;
    private final Newsletters newsletters;
    private final String defaultSubject;

    public NewsletterPages(Database database, Newsletters newsletters, String defaultSubject) {
        this.database = database;
        this.newsletters = newsletters;
        this.defaultSubject = defaultSubject;
    }

    ServerResponse list(Visit visit) {
        long from = visit.parameter("from").map(Long::valueOf).orElse(Long.MAX_VALUE);
        return visit.show("newsletters", "Newsletters", database.inEngineTransaction(tx -> {
            List<NewsletterState> found = NewsletterState.upTo(tx, from, PAGE + 1, defaultSubject);
            List<NewsletterState> counted = found.stream()
                    .filter(each ->
                            SENDING.contains(each.status()) || each.status().equals("PAUSED"))
                    .limit(BARS_IN_A_LIST)
                    .toList();
            return Map.of(
                    "lines",
                            found.stream()
                                    .limit(PAGE)
                                    .map(each -> new Line(each, counted.contains(each) ? counts(tx, each) : null))
                                    .toList(),
                    "next", found.stream().skip(PAGE).findFirst().map(NewsletterState::id));
        }));
    }

    ServerResponse show(Visit visit) {
        long after = visit.parameter("after").map(Long::valueOf).orElse(0L);
        return find(visit)
                .map(newsletter -> {
                    Counts counts = database.inEngineTransaction(tx -> counts(tx, newsletter));
                    Map<String, Object> model =
                            database.inEngineTransaction(tx -> describe(tx, newsletter, counts, after));
                    model.put(
                            "byNode",
                            counts.total() > MOST_RECIPIENTS_BY_NODE ? List.of() : sentByNode(newsletter.id()));
                    return visit.show("newsletter", newsletter.subject(), model);
                })
                .orElseGet(() -> missing(visit));
    }

    ServerResponse export(Visit visit) {
        if (find(visit).isEmpty()) {
            return missing(visit);
        }
        return ServerResponse.ok()
                .header("Content-Disposition", "attachment; filename=newsletter-" + visit.id() + ".csv")
                .header("Cache-Control", "no-store")
                .build((request, response) -> {
                    response.setContentType("text/csv;charset=UTF-8");
                    newsletters.exportResults(visit.id(), response.getOutputStream());
                    return null;
                });
    }

    ServerResponse steer(Visit visit) {
        long id = visit.id();
        String refused = "Nothing was changed: its status is another by now.";
        return visit.done(
                "/newsletters/" + id,
                switch (visit.variable("action")) {
                    case "pause" -> newsletters.pause(id) ? "Sending is paused." : refused;
                    case "resume" -> newsletters.resume(id) ? "Sending goes on." : refused;
                    case "cancel" -> newsletters.cancel(id) ? "Sending is cancelled." : refused;
                    default -> "Recipients retried: " + Views.count(newsletters.retryFailed(id), Long.MAX_VALUE) + ".";
                });
    }

    private Optional<NewsletterState> find(Visit visit) {
        return database.inEngineTransaction(tx -> NewsletterState.upTo(tx, visit.id(), 1, defaultSubject)).stream()
                .filter(found -> found.id() == visit.id())
                .findFirst();
    }

    private List<Map<String, String>> sentByNode(long id) {
        return newsletters.find(id).stream()
                .flatMap(progress -> progress.sentByNode().entrySet().stream())
                .map(node -> Map.of("node", node.getKey(), "mails", Views.count(node.getValue(), Long.MAX_VALUE)))
                .toList();
    }

    private static Map<String, Object> describe(Tx tx, NewsletterState newsletter, Counts counts, long after) {
        boolean sending = SENDING.contains(newsletter.status());
        boolean paused = newsletter.status().equals("PAUSED");
        Instant now = tx.now();
        Optional<Instant> startsAt =
                Optional.ofNullable(newsletter.sendAt()).filter(time -> sending && time.isAfter(now));
        Optional<String> stall =
                sending && startsAt.isEmpty() && counts.open() > 0 ? whyStalled(tx, newsletter) : Optional.empty();
        double rate = Activity.byQueue(tx)
                        .getOrDefault(Newsletters.QUEUE, Activity.none())
                        .recentRate()
                / (double) Math.max(1, NewsletterState.beingSent(tx));
        List<RecipientInfo> failures = newsletter.failures(tx, after, PAGE + 1);
        return new HashMap<>(Map.of(
                "newsletter",
                newsletter,
                "counts",
                counts,
                "startsAt",
                startsAt,
                "whyStalled",
                stall,
                "timeLeft",
                Optional.of(rate)
                        .filter(known -> known > 0
                                && newsletter.status().equals("PROCESSING")
                                && stall.isEmpty()
                                && !counts.capped())
                        .map(known -> Duration.ofSeconds((long) Math.ceil((double) counts.open() / known))),
                "can",
                Map.of(
                        "pause",
                        sending,
                        "resume",
                        paused,
                        "cancel",
                        sending || paused || newsletter.status().equals("DRAFT"),
                        "retry",
                        counts.failures() > 0 && !newsletter.status().equals("CANCELLED")),
                "failedRecipients",
                failures.stream().limit(PAGE).toList(),
                "next",
                failures.size() > PAGE ? failures.get(PAGE - 1).id() : ""));
    }

    private static Optional<String> whyStalled(Tx tx, NewsletterState newsletter) {
        if (Pauses.all(tx).contains(Newsletters.QUEUE)) {
            return Optional.of("the queue newsletter is paused");
        }
        return LiveNode.all(tx).stream().anyMatch(node -> node.queues().containsKey(Newsletters.QUEUE))
                ? Optional.ofNullable(newsletter.stall())
                : Optional.of("no live node has a sender");
    }

    private static Counts counts(Tx tx, NewsletterState newsletter) {
        long notSent =
                newsletter.count(tx, RecipientStatus.NOT_SENT) + newsletter.count(tx, RecipientStatus.PROCESSING);
        long sent = newsletter.count(tx, RecipientStatus.SENT);
        long failed = newsletter.count(tx, RecipientStatus.FAILED);
        long skipped = newsletter.count(tx, RecipientStatus.SKIPPED);
        int cap = NewsletterState.CAP;
        return new Counts(
                notSent,
                sent + failed + skipped,
                Math.max(notSent, sent) >= cap,
                failed,
                Views.count(sent, cap),
                Views.count(failed, cap),
                Views.count(skipped, cap),
                Views.count(notSent, cap));
    }

    private static ServerResponse missing(Visit visit) {
        return visit.refuse(HttpStatus.NOT_FOUND, "There is no such newsletter.");
    }
}
