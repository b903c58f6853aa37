package dev.rowcall.newsletter.autoconfigure;

import dev.rowcall.engine.port.DatabaseRef;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.NodeReport;
import dev.rowcall.job.Databases;
import dev.rowcall.job.TableFeature;
import dev.rowcall.listener.ListenerRegistry;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.sending.Mailing;
import dev.rowcall.newsletter.sending.Mails;
import dev.rowcall.newsletter.sending.NewsletterDefaults;
import dev.rowcall.newsletter.smtp.SmtpSender;
import dev.rowcall.newsletter.store.NewsletterStore;
import dev.rowcall.newsletter.store.RecipientTable;
import dev.rowcall.newsletter.suppression.UnsubscribeFilter;
import dev.rowcall.newsletter.suppression.UnsubscribeLinks;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.store.schema.SchemaPart;
import dev.rowcall.task.Task;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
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
    TableFeature rowcallNewsletterTables(
            RowcallProperties properties, Environment environment, ApplicationEventPublisher publisher) {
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
        RowcallProperties.Newsletter settings = properties.newsletter();
        return new TableFeature() {
            @Override
            public SchemaPart schema() {
                return NewsletterStore.SCHEMA;
            }

            @Override
            public Opened open(Database database, DatabaseRef which) {
                Mails mails = new Mails(
                        new NewsletterDefaults(settings.subject(), settings.from()),
                        new UnsubscribeLinks(database, which, baseUrl::obtain));
                RecipientTable table = new RecipientTable(mails::of, settings.staleAfter());
                return new Opened(table, jobs -> new Mailing(jobs, mails, table, publisher, settings.retention()));
            }
        };
    }

    @Bean
    Newsletters rowcallNewsletters(Databases databases) {
        return databases.api(Newsletters.class);
    }

    @Bean
    Suppressions rowcallSuppressions(Databases databases) {
        return databases.api(Suppressions.class);
    }

    @Bean
    NewsletterSending rowcallNewsletterSending(
            ListenerRegistry listeners,
            ObjectProvider<NewsletterSending.BuiltIn> builtIn,
            Databases databases,
            AllQueues statistics) {
        return new NewsletterSending(listeners, builtIn.getIfAvailable(), databases, statistics);
    }

    @Bean
    NodeReport.Remark rowcallNewsletterRemark(NewsletterSending sending) {
        return new NodeReport.Remark("newsletter", sending::whyRecipientsWait);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    @ConditionalOnBooleanProperty(name = "rowcall.worker.enabled", matchIfMissing = true)
    static class Meters {
        @Bean
        MeterBinder rowcallNewsletterMeters(Databases databases) {
            return registry -> Gauge.builder(
                            "rowcall.newsletter.stalled",
                            () -> databases.open().stream()
                                    .mapToLong(jobs -> Mailing.of(jobs).stalled())
                                    .sum())
                    .description(
                            "Newsletters whose mail no node can hand over, for a reason other than their recipients")
                    .register(registry);
        }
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
                Databases databases, Suppressions suppressions, Environment environment) {
            FilterRegistrationBean<UnsubscribeFilter> filter = new FilterRegistrationBean<>(new UnsubscribeFilter(
                    given -> Optional.of(given.orElse(databases.main().name()))
                            .filter(databases.names()::contains)
                            .map(name -> new UnsubscribeFilter.Recipients(
                                    Mailing.of(databases.named(name)).links(), suppressions.in(name)))));
            filter.addUrlPatterns(RowcallProperties.servletPath(environment) + UnsubscribeLinks.PATH + "*");
            filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 10);
            return filter;
        }
    }
}
