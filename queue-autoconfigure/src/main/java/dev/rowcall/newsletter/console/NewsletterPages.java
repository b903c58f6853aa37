package dev.rowcall.newsletter.console;

import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleRequest;
import dev.rowcall.console.ConsoleSection;
import dev.rowcall.console.Views;
import dev.rowcall.inspect.LiveNode;
import dev.rowcall.newsletter.NewsletterInfo;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.RecipientInfo;
import dev.rowcall.newsletter.store.Deferrals;
import dev.rowcall.newsletter.store.NewsletterState;
import dev.rowcall.newsletter.store.ProgressRepository;
import dev.rowcall.newsletter.store.RecipientCounts;
import dev.rowcall.newsletter.store.RecipientRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import dev.rowcall.store.queue.Gates;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.function.ServerResponse;

/** Newsletters, their progress and failures, and what can be done to them. */
public final class NewsletterPages implements ConsoleSection {
    private static final String TEMPLATES = "../newsletter/console/";

    /** A count that reaches this stands for "at least so many". */
    private static final int CAP = 1_000_000;

    private static final int FEWEST_FOR_AN_ESTIMATE = 10;
    private static final int PAGE = 50;
    /** A list counts so many newsletters in full, and the others up to a lower cap. */
    private static final int COUNTED_IN_FULL = 3;

    private static final int LOWER_CAP = 10_000;
    private static final int MOST_DEFERRED = 50_000;

    /** Each node's share takes a read of every recipient. */
    private static final int MOST_RECIPIENTS_BY_NODE = 200_000;

    private static final Set<String> SENDING = Set.of("NOT_SENT", "PROCESSING");

    /** A newsletter with its counts, as a page shows them. */
    record Line(NewsletterState newsletter, RecipientCounts counts) {
        String status() {
            return newsletter.status(counts);
        }

        boolean over() {
            return status().equals("SENT");
        }

        boolean stalled() {
            return newsletter.stall() != null && SENDING.contains(status());
        }

        /** SENT alone would read as success. */
        String badge() {
            return over() ? "SENT to " + sent() + " of " + total() : status();
        }

        String tone() {
            return over() && counts.failed() > 0 ? (counts.sent() == 0 ? "FAILED" : "WAITING") : status();
        }

        String openLabel() {
            return Set.of("CANCELLED", "DRAFT").contains(status()) ? "not sent" : "to go";
        }

        String openHeading() {
            return StringUtils.capitalize(openLabel());
        }

        String open() {
            return Views.count(counts.open(), counts.cap());
        }

        String sent() {
            return Views.count(counts.sent(), counts.cap());
        }

        String failed() {
            return Views.count(counts.failed(), counts.cap());
        }

        String skipped() {
            return Views.count(counts.skipped(), counts.cap());
        }

        String total() {
            return Views.count(counts.total(), counts.capped() ? 0 : Long.MAX_VALUE);
        }
    }

    private final Database database;
    private final Gates gates;
    private final Newsletters newsletters;
    private final String defaultSubject;

    public NewsletterPages(Database database, Gates gates, Newsletters newsletters, String defaultSubject) {
        this.gates = gates;
        this.database = database;
        this.newsletters = newsletters;
        this.defaultSubject = defaultSubject;
    }

    @Override
    public String title() {
        return "Newsletters";
    }

    @Override
    public String path() {
        return "/newsletters";
    }

    @Override
    public Optional<String> queue() {
        return Optional.of(Newsletters.QUEUE);
    }

    @Override
    public void addRoutes(Console console) {
        console.get("/newsletters", this::list);
        console.get("/newsletters/" + Console.ID, this::show);
        console.download("/newsletters/" + Console.ID + "/results.csv", this::export);
        console.post(
                "/newsletters/" + Console.ID + "/{action:pause|resume|cancel|retry|try-now|fail-refused}", this::act);
    }

    ServerResponse list(ConsoleRequest request) {
        long from = request.number("from").orElse(Long.MAX_VALUE);
        return request.show(TEMPLATES + "newsletters", "Newsletters", database.inEngineTransaction(tx -> {
            List<NewsletterState> found = new ProgressRepository(tx).upTo(from, PAGE + 1, defaultSubject);
            return Map.of(
                    "lines",
                    IntStream.range(0, Math.min(PAGE, found.size()))
                            .mapToObj(i -> new Line(
                                    found.get(i),
                                    new ProgressRepository(tx)
                                            .counts(found.get(i).id(), i < COUNTED_IN_FULL ? CAP : LOWER_CAP)))
                            .toList(),
                    "next",
                    found.stream().skip(PAGE).findFirst().map(NewsletterState::id));
        }));
    }

    ServerResponse show(ConsoleRequest request) {
        long after = request.number("after").orElse(0L);
        return find(request)
                .map(newsletter -> {
                    RecipientCounts bounded =
                            database.inEngineTransaction(tx -> new ProgressRepository(tx).counts(newsletter.id(), CAP));
                    Optional<NewsletterInfo> whole = bounded.total() > MOST_RECIPIENTS_BY_NODE
                            ? Optional.empty()
                            : newsletters.find(newsletter.id());
                    Line line =
                            new Line(newsletter, whole.map(RecipientCounts::of).orElse(bounded));
                    Map<String, Object> model = database.inEngineTransaction(tx -> describe(tx, line, after));
                    model.put("byNode", sentByNode(whole));
                    return request.show(TEMPLATES + "newsletter", newsletter.subject(), model);
                })
                .orElseGet(() -> missing(request));
    }

    ServerResponse export(ConsoleRequest request) {
        if (find(request).isEmpty()) {
            return missing(request);
        }
        return ServerResponse.ok()
                .header("Content-Disposition", "attachment; filename=newsletter-" + request.id() + ".csv")
                .header("Cache-Control", "no-store")
                .build((raw, response) -> {
                    response.setContentType("text/csv;charset=UTF-8");
                    newsletters.exportResults(request.id(), response.getOutputStream());
                    return null;
                });
    }

    ServerResponse act(ConsoleRequest request) {
        long id = request.id();
        String refused = "Nothing was changed: its status is another by now.";
        return request.done(
                "/newsletters/" + id,
                switch (request.variable("action")) {
                    case "pause" -> newsletters.pause(id) ? "Sending is paused." : refused;
                    case "resume" -> newsletters.resume(id) ? "Sending goes on." : refused;
                    case "cancel" -> newsletters.cancel(id) ? "Sending is cancelled." : refused;
                    case "try-now" ->
                        "Recipients to be tried now: " + Views.count(newsletters.retryDeferred(id), Long.MAX_VALUE)
                                + ".";
                    case "fail-refused" ->
                        "Recipients failed: " + Views.count(newsletters.failRefused(id), Long.MAX_VALUE) + ".";
                    default -> "Recipients retried: " + Views.count(newsletters.retryFailed(id), Long.MAX_VALUE) + ".";
                });
    }

    private Optional<NewsletterState> find(ConsoleRequest request) {
        return database.inEngineTransaction(tx -> new ProgressRepository(tx).find(request.id(), defaultSubject));
    }

    private static List<Map<String, String>> sentByNode(Optional<NewsletterInfo> newsletter) {
        return newsletter.stream()
                .flatMap(progress -> progress.sentByNode().entrySet().stream())
                .map(node -> Map.of("node", node.getKey(), "mails", Views.count(node.getValue(), Long.MAX_VALUE)))
                .toList();
    }

    private Map<String, Object> describe(Transaction tx, Line line, long after) {
        NewsletterState newsletter = line.newsletter();
        RecipientCounts counts = line.counts();
        String status = line.status();
        boolean sending = SENDING.contains(status);
        Instant now = tx.now();
        Optional<Instant> startsAt =
                Optional.ofNullable(newsletter.sendAt()).filter(time -> sending && time.isAfter(now));
        boolean due = sending && startsAt.isEmpty() && counts.open() > 0;
        Optional<String> stall = due ? whyStalled(tx, newsletter) : Optional.empty();
        Optional<Deferrals> deferrals = due
                ? Optional.of(new ProgressRepository(tx).deferrals(newsletter.id(), MOST_DEFERRED))
                : Optional.empty();
        List<RecipientInfo> failures = new RecipientRepository(tx).failed(newsletter.id(), after, PAGE + 1);
        return new HashMap<>(Map.of(
                "line", line,
                "startsAt", startsAt,
                "whyStalled", stall,
                "refused",
                        deferrals
                                .map(Deferrals::refused)
                                .filter(count -> count > 0 && stall.isPresent())
                                .map(count -> Views.count(count, MOST_DEFERRED)),
                "deferred",
                        deferrals
                                .filter(some -> some.count() > 0 && stall.isEmpty())
                                .map(some -> Map.of(
                                        "count",
                                        Views.count(some.count(), MOST_DEFERRED),
                                        "until",
                                        some.until(),
                                        "why",
                                        some.why())),
                "timeLeft",
                        deferrals
                                .filter(any -> stall.isEmpty() && !counts.capped())
                                .flatMap(some -> timeFor(tx, newsletter, counts.open() - some.count())),
                "can", allowed(status, counts),
                "failedRecipients", failures.stream().limit(PAGE).toList(),
                "next", failures.size() > PAGE ? failures.get(PAGE - 1).id() : ""));
    }

    /** At the pace of the later half of the latest mails, which leaves out a slow start and mails sent out of turn. */
    private static Optional<Duration> timeFor(Transaction tx, NewsletterState newsletter, long recipients) {
        Instant began = Objects.requireNonNullElse(newsletter.sendAt(), Instant.EPOCH);
        List<Instant> latest = new ProgressRepository(tx)
                .latestSent(newsletter.id()).stream()
                        .filter(time -> !time.isBefore(began))
                        .sorted(Comparator.reverseOrder())
                        .toList();
        int half = latest.size() / 2;
        return half < FEWEST_FOR_AN_ESTIMATE || recipients <= 0
                ? Optional.empty()
                : Optional.of(Duration.between(latest.get(half), tx.now())
                        .multipliedBy(recipients)
                        .dividedBy(half)
                        .plusSeconds(1));
    }

    private static Map<String, Boolean> allowed(String status, RecipientCounts counts) {
        return Map.of(
                "pause",
                SENDING.contains(status),
                "resume",
                status.equals("PAUSED"),
                "cancel",
                SENDING.contains(status) || Set.of("PAUSED", "DRAFT").contains(status),
                "retry",
                counts.failed() > 0 && !status.equals("CANCELLED"));
    }

    private Optional<String> whyStalled(Transaction tx, NewsletterState newsletter) {
        if (gates.pausedQueues(tx).contains(Newsletters.QUEUE)) {
            return Optional.of("the queue newsletter is paused");
        }
        return LiveNode.all(tx).stream().anyMatch(node -> node.queues().containsKey(Newsletters.QUEUE))
                ? Optional.ofNullable(newsletter.stall())
                : Optional.of("no live node has a sender");
    }

    private static ServerResponse missing(ConsoleRequest request) {
        return request.refuse(HttpStatus.NOT_FOUND, "There is no such newsletter.");
    }
}
