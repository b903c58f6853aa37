package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Chore;
import dev.rowcall.engine.Engine;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.smtp.SmtpSender;
import dev.rowcall.newsletter.table.DatabaseNewsletters;
import dev.rowcall.newsletter.table.NewsletterPurge;
import dev.rowcall.newsletter.table.NewsletterStatuses;
import java.time.Duration;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.mail.javamail.JavaMailSender;

@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "rowcall.newsletter.enabled", matchIfMissing = true)
class NewsletterConfiguration {

    @Bean
    @ConditionalOnMissingBean
    Newsletters rowcallNewsletters(Storage storage, Engine engine) {
        return new DatabaseNewsletters(
                storage.database(), engine, storage.recipients().orElseThrow().defaults());
    }

    @Bean
    NewsletterSending rowcallNewsletterSending(
            ListenerRegistry listeners, ObjectProvider<NewsletterSending.BuiltIn> builtIn) {
        return new NewsletterSending(listeners, builtIn.getIfAvailable());
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Chore rowcallNewsletterStatuses(Storage storage, Engine engine) {
        NewsletterStatuses statuses =
                new NewsletterStatuses(storage.database(), storage.recipients().orElseThrow());
        engine.observe(statuses);
        return statuses.chore();
    }

    @Bean
    @ConditionalOnProperty("rowcall.newsletter.retention")
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Chore rowcallNewsletterPurge(Storage storage, RowcallProperties properties) {
        Duration retention = Objects.requireNonNull(properties.newsletter().retention());
        return new Chore("newsletter-purge", () -> new NewsletterPurge(storage.database()).runOnce(retention));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {"org.springframework.mail.javamail.JavaMailSender", "org.eclipse.angus.mail.smtp.SMTPTransport"})
    @ConditionalOnSingleCandidate(JavaMailSender.class)
    static class Smtp {

        @Bean
        SmtpSender rowcallSmtpSender(JavaMailSender mail) {
            return new SmtpSender(mail);
        }

        @Bean
        NewsletterSending.BuiltIn rowcallBuiltInSender(SmtpSender sender) {
            return new NewsletterSending.BuiltIn(sender, sender::whyStalled);
        }

        @Bean
        Chore rowcallIdleSmtpConnections(SmtpSender sender) {
            return sender.chore();
        }
    }
}
