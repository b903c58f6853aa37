package dev.rowcall.autoconfigure;

import dev.rowcall.JobHandler;
import dev.rowcall.newsletter.NewsletterDelivery;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.table.Stalls;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides who sends newsletters on this node: the application's listener, or else the built-in sender. */
final class NewsletterSending {

    /** The built-in sender, in terms that need no mail library. */
    record BuiltIn(JobHandler<NewsletterDelivery> handler) {}

    private final ListenerRegistry listeners;
    private final @Nullable BuiltIn builtIn;

    private final Stalls stalls;

    NewsletterSending(ListenerRegistry listeners, @Nullable BuiltIn builtIn, Stalls stalls) {
        this.stalls = stalls;
        this.listeners = listeners;
        this.builtIn = builtIn;
    }

    /** Called as late as possible, when the application has had every chance to register its own. */
    void chooseSender() {
        if (builtIn != null && !listeners.hasListener(Newsletters.QUEUE)) {
            listeners.register(Newsletters.QUEUE, NewsletterDelivery.class, builtIn.handler());
        }
    }

    Optional<String> whyStalled() {
        if (!listeners.hasListener(Newsletters.QUEUE)) {
            return Optional.of("this node has no sender. Add spring-boot-starter-mail and set spring.mail.host, or add"
                    + " a @QueueListener(\"newsletter\") method");
        }
        return stalls.latest();
    }
}
