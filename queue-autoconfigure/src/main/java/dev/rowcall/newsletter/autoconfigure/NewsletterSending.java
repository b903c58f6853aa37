package dev.rowcall.newsletter.autoconfigure;

import dev.rowcall.JobHandler;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.job.Databases;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.sending.Mailing;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides who sends newsletters on this node: the application's listener, or else the built-in sender. */
final class NewsletterSending implements ListenerAdapter {

    /** The built-in sender, in terms that need no mail library. */
    record BuiltIn(JobHandler<NewsletterDelivery> handler) {}

    private final ListenerRegistry listeners;
    private final @Nullable BuiltIn builtIn;

    private final Databases databases;
    private final AllQueues statistics;

    NewsletterSending(
            ListenerRegistry listeners, @Nullable BuiltIn builtIn, Databases databases, AllQueues statistics) {
        this.statistics = statistics;
        this.databases = databases;
        this.listeners = listeners;
        this.builtIn = builtIn;
    }

    @Override
    public void beforeStart() {
        if (builtIn != null && !listeners.hasListener(Newsletters.QUEUE)) {
            listeners.register(Newsletters.QUEUE, NewsletterDelivery.class, builtIn.handler());
        }
    }

    Optional<String> whyRecipientsWait() {
        return statistics
                .read()
                .map(queues -> queues.get(Newsletters.QUEUE))
                .map(QueueState::depth)
                .filter(depth -> depth.getOrDefault("NOT_SENT", 0L) + depth.getOrDefault("PROCESSING", 0L) > 0)
                .flatMap(open -> whyStalled())
                .map(why -> "recipients wait: " + why);
    }

    private Optional<String> whyStalled() {
        if (!listeners.hasListener(Newsletters.QUEUE)) {
            return Optional.of("this node has no sender. Add spring-boot-starter-mail and set spring.mail.host, or add"
                    + " a @QueueListener(\"newsletter\") method");
        }
        return databases.open().stream()
                .flatMap(jobs -> Mailing.of(jobs).latestStall().stream())
                .findFirst();
    }
}
