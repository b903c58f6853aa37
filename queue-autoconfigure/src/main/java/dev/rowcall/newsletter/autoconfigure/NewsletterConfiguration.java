package dev.rowcall.newsletter.autoconfigure;

import dev.rowcall.console.ConsoleSection;
import dev.rowcall.job.Databases;
import dev.rowcall.listener.Listener;
import dev.rowcall.listener.ListenerAdapter;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.console.NewsletterPages;
import dev.rowcall.newsletter.console.NoNewsletterPages;
import dev.rowcall.newsletter.sending.Deliveries;
import dev.rowcall.settings.RowcallProperties;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.web.servlet.function.RouterFunction;

/** Plugs the newsletter in, or says that it is switched off. */
@Configuration(proxyBeanMethods = false)
@Import(SendingConfiguration.class)
public final class NewsletterConfiguration {

    @Bean
    @ConditionalOnBooleanProperty(name = "rowcall.newsletter.enabled", havingValue = false)
    ListenerAdapter rowcallNoDeliveries() {
        return new ListenerAdapter() {
            @Override
            public void check(Listener listener) {
                Deliveries.checkPayload(listener, false);
            }
        };
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnBooleanProperty("rowcall.console.enabled")
    @ConditionalOnClass(RouterFunction.class)
    static class Pages {

        @Bean
        @Order(6)
        ConsoleSection.Factory rowcallNewsletterPages(Databases databases, RowcallProperties properties) {
            return name -> properties.newsletter().enabled()
                    ? new NewsletterPages(
                            databases.named(name).database(),
                            databases.named(name).features().gates(),
                            databases.api(Newsletters.class, name),
                            properties.newsletter().subject())
                    : new NoNewsletterPages();
        }
    }
}
