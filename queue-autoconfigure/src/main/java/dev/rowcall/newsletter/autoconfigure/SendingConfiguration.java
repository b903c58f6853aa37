package dev.rowcall.newsletter.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.inspect.NodeReport;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.sending.CapturedSending;
import dev.rowcall.newsletter.sending.DatabaseNewsletters;
import dev.rowcall.newsletter.sending.Deliveries;
import dev.rowcall.newsletter.sending.FinishedEvents;
import dev.rowcall.newsletter.sending.Mails;
import dev.rowcall.newsletter.sending.NewsletterControl;
import dev.rowcall.newsletter.sending.NewsletterDefaults;
import dev.rowcall.newsletter.sending.NewsletterPurge;
import dev.rowcall.newsletter.sending.NewsletterStatusTask;
import dev.rowcall.newsletter.sending.Stalls;
import dev.rowcall.newsletter.sending.TestMails;
import dev.rowcall.newsletter.smtp.SmtpSender;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.newsletter.suppression.SuppressionList;
import dev.rowcall.newsletter.suppression.UnsubscribeFilter;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.schema.SchemaPart;
import dev.rowcall.task.Task;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** The newsletter's tables, its queue, its say in listeners, and its tasks. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(name = "rowcall.newsletter.enabled", matchIfMissing = true)
class SendingConfiguration {

    @Bean
    static SchemaPart rowcallNewsletterSchema() {
        return NewsletterStore.SCHEMA;
    }

    @Bean
    Mails rowcallMails(Database database, RowcallProperties properties, Environment environment) {
        try {
            Optional.ofNullable(properties.newsletter().from())
                    .map(Mailbox::split)
                    .ifPresent(Mailbox::asciiAddress);
        } catch (IllegalArgumentException invalid) {
            throw new StartUpException(
                    "rowcall.newsletter.from is invalid: " + invalid.getMessage() + ".",
                    "Give an address, bare or in angle brackets after a name.");
        }
        // Bound again on first use, when a placeholder for the server's own port has its value.
        SingletonSupplier<Optional<String>> baseUrl =
                SingletonSupplier.of(() -> Optional.ofNullable(Binder.get(environment)
                                .bind("rowcall.newsletter.base-url", String.class)
                                .orElse(null))
                        .map(base -> StringUtils.trimTrailingCharacter(base, '/')
                                + RowcallProperties.servletPath(environment)));
        return new Mails(
                new NewsletterDefaults(
                        properties.newsletter().subject(),
                        properties.newsletter().from()),
                database.isOffline()
                        ? UnsubscribeLinks.withPassingKey(baseUrl::obtain)
                        : UnsubscribeLinks.withStoredKey(database, baseUrl::obtain));
    }

    @Bean
    RecipientTable rowcallRecipientTable(Mails mails, RowcallProperties properties) {
        return new RecipientTable(mails::of, properties.newsletter().staleAfter());
    }

    @Bean
    CapturedSending rowcallCapturedSending(Database database, Mails mails, FinishedEvents events) {
        return new CapturedSending(database, mails, events);
    }

    @Bean
    Newsletters rowcallNewsletters(
            Database database, Mails mails, Engine engine, FinishedEvents events, TestMails tests) {
        return new DatabaseNewsletters(database, mails, new NewsletterControl(engine::announce, events), tests);
    }

    @Bean
    Suppressions rowcallSuppressions(Database database) {
        return new SuppressionList(database);
    }

    @Bean
    Stalls rowcallStalls(Database database) {
        return new Stalls(database);
    }

    @Bean
    Deliveries rowcallDeliveries(Database database, Stalls stalls, TestMails tests, Engine engine) {
        return new Deliveries(database, stalls, tests, engine::announce);
    }

    @Bean
    TestMails rowcallTestMails(Database database, Mails mails) {
        return new TestMails(database, mails);
    }

    @Bean
    FinishedEvents rowcallFinishedEvents(Database database, Mails mails, ApplicationEventPublisher publisher) {
        return new FinishedEvents(database, mails.defaults(), publisher);
    }

    @Bean
    Task rowcallFinishedEventsTask(FinishedEvents events) {
        return events.task();
    }

    @Bean
    NewsletterSending rowcallNewsletterSending(
            ListenerRegistry listeners,
            ObjectProvider<NewsletterSending.BuiltIn> builtIn,
            Stalls stalls,
            QueueStatistics statistics) {
        return new NewsletterSending(listeners, builtIn.getIfAvailable(), stalls, statistics);
    }

    @Bean
    NodeReport.Remark rowcallNewsletterRemark(NewsletterSending sending) {
        return new NodeReport.Remark("newsletter", sending::whyRecipientsWait);
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    NewsletterStatusTask rowcallNewsletterStatuses(
            Database database, RecipientTable table, Engine engine, FinishedEvents events) {
        NewsletterStatusTask statuses = new NewsletterStatusTask(database, table, events);
        engine.observe(statuses);
        return statuses;
    }

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Task rowcallNewsletterStatusesTask(NewsletterStatusTask statuses) {
        return statuses.task();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    static class Meters {
        @Bean
        MeterBinder rowcallNewsletterMeters(NewsletterStatusTask statuses) {
            return registry -> Gauge.builder("rowcall.newsletter.stalled", statuses::stalled)
                    .description(
                            "Newsletters whose mail no node can hand over, for a reason other than their recipients")
                    .register(registry);
        }
    }

    @Bean
    @ConditionalOnProperty("rowcall.newsletter.retention")
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    Task rowcallNewsletterPurge(Database database, RowcallProperties properties) {
        Duration retention = Objects.requireNonNull(properties.newsletter().retention());
        return new Task("newsletter-purge", () -> new NewsletterPurge(database).runOnce(retention))
                .withRoundsOfUpTo(Duration.ofHours(1));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {"org.springframework.mail.javamail.JavaMailSender", "org.eclipse.angus.mail.smtp.SMTPTransport"})
    @ConditionalOnSingleCandidate(JavaMailSender.class)
    static class Smtp {

        @Bean
        SmtpSender rowcallSmtpSender(
                JavaMailSender mail, ConfigurableListableBeanFactory beans, RowcallProperties properties) {
            boolean fromProperties = beans.containsBeanDefinition("mailSender")
                    && String.valueOf(beans.getBeanDefinition("mailSender").getFactoryBeanName())
                            .endsWith(".MailSenderPropertiesConfiguration");
            return fromProperties
                            && mail instanceof JavaMailSenderImpl plain
                            && plain.getClass() == JavaMailSenderImpl.class
                    ? SmtpSender.withSettingsOf(plain, properties.newsletter().messagesPerConnection())
                    : SmtpSender.through(mail);
        }

        @Bean
        NewsletterSending.BuiltIn rowcallBuiltInSender(SmtpSender sender) {
            return new NewsletterSending.BuiltIn(sender);
        }

        @Bean
        Task rowcallIdleSmtpConnections(SmtpSender sender) {
            return sender.task();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class Unsubscribing {
        @Bean
        FilterRegistrationBean<UnsubscribeFilter> rowcallUnsubscribeFilter(
                Mails mails, Suppressions suppressions, Environment environment) {
            FilterRegistrationBean<UnsubscribeFilter> filter =
                    new FilterRegistrationBean<>(new UnsubscribeFilter(mails.links(), suppressions));
            filter.addUrlPatterns(RowcallProperties.servletPath(environment) + UnsubscribeLinks.PATH + "*");
            filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
            return filter;
        }
    }
}
