package dev.rowcall.newsletter.sending;

import dev.rowcall.engine.Handler;
import dev.rowcall.job.Feature;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.store.NewsletterRepository;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import dev.rowcall.store.Database;
import dev.rowcall.task.Task;
import dev.rowcall.testing.manual.CapturedMail;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;

/** The newsletters of one database: their calls, their say in the listener, and their tasks. */
public final class Mailing implements Feature, ListenerAdapter, CapturedMail {

    private final Mails mails;
    private final Stalls stalls;
    private final Deliveries deliveries;
    private final DatabaseNewsletters newsletters;
    private final SuppressionList suppressions;
    private final CapturedSending captured;
    private final NewsletterStatusTask statuses;

    /** With no retention, newsletters stay until they are purged. */
    public Mailing(
            Jobs jobs,
            Mails mails,
            RecipientTable table,
            ApplicationEventPublisher publisher,
            @Nullable Duration retention) {
        Database database = jobs.database();
        FinishedEvents events = new FinishedEvents(database, jobs.name(), mails.defaults(), publisher);
        TestMails tests = new TestMails(database, jobs.name(), mails);
        this.mails = mails;
        this.stalls = new Stalls(database);
        this.deliveries = new Deliveries(database, stalls, tests, jobs.engine()::announce);
        this.newsletters =
                new DatabaseNewsletters(database, mails, new NewsletterControl(jobs.engine()::announce, events), tests);
        this.suppressions = new SuppressionList(database);
        this.captured = new CapturedSending(database, mails, events);
        this.statuses = new NewsletterStatusTask(jobs, table, events);
        jobs.upkeep().onRequest(events.task());
        jobs.engine().observe(statuses);
        jobs.upkeep().nowAndThen(statuses.task());
        if (!jobs.isMain()) {
            jobs.upkeep().whileAny(NewsletterRepository.UNFINISHED, statuses.task());
        }
        if (retention != null) {
            jobs.upkeep()
                    .nowAndThen(new Task("newsletter-purge", () -> {
                                Duration pause = new NewsletterPurge(database).runOnce(retention);
                                return pause.toSeconds() == 0 ? pause : jobs.idlePause(pause);
                            })
                            .withRoundsOfUpTo(Duration.ofHours(1)));
        }
    }

    public static Mailing of(Jobs database) {
        return database.features().one(Mailing.class);
    }

    @Override
    public List<Object> calls(Class<?> api) {
        return api == Newsletters.class
                ? List.of(newsletters)
                : api == Suppressions.class ? List.of(suppressions) : List.of();
    }

    @Override
    public void check(Listener listener) {
        deliveries.check(listener);
    }

    @Override
    public Handler wrap(Listener listener, Handler sender) {
        return deliveries.wrap(listener, sender);
    }

    @Override
    public List<NewsletterDelivery> sendAll() {
        return captured.sendAll();
    }

    public UnsubscribeLinks links() {
        return mails.links();
    }

    /** See {@link Stalls#latest()}. */
    public Optional<String> latestStall() {
        return stalls.latest();
    }

    /** See {@link NewsletterStatusTask#stalled()}. */
    public long stalled() {
        return statuses.stalled();
    }
}
