package dev.rowcall.autoconfigure;

import dev.rowcall.console.BulkChanges;
import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleAccess;
import dev.rowcall.console.JobPages;
import dev.rowcall.console.NewsletterPages;
import dev.rowcall.console.OverviewPages;
import dev.rowcall.console.RoleAccess;
import dev.rowcall.flow.Flow;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.store.Database;
import dev.rowcall.store.jdbc.StartUpException;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("rowcall.console.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(RouterFunction.class)
class ConsoleConfiguration {
    @Bean
    BulkChanges rowcallBulkChanges(Storage storage) {
        return new BulkChanges(storage.database());
    }

    /** Not lazy, so that a console that nothing protects stops start-up. */
    @Bean
    @Lazy(false)
    RouterFunction<ServerResponse> rowcallConsole(
            Storage storage,
            Flow flow,
            QueueStatistics statistics,
            BulkChanges bulk,
            RowcallProperties properties,
            ObjectProvider<Newsletters> newsletters,
            ListableBeanFactory beans) {
        Database database = storage.database();
        return Console.routes(
                access(properties.console(), beans.containsBean("springSecurityFilterChain")),
                new OverviewPages(
                        database, statistics, flow, properties.console().oldTransaction()),
                new JobPages(database, flow.jobs(), bulk),
                storage.recipients()
                        .map(table -> new NewsletterPages(
                                database,
                                newsletters.getObject(),
                                properties.newsletter().subject()))
                        .orElse(null));
    }

    private static ConsoleAccess access(RowcallProperties.Console console, boolean secured) {
        if (secured) {
            return new RoleAccess(console.allowAnonymous() ? null : console.role());
        }
        if (!console.allowAnonymous()) {
            throw new StartUpException(
                    "rowcall.console.enabled is true, but the application has no Spring Security, so anyone could read payloads and cancel jobs.",
                    "Add spring-boot-starter-security and give operators the role " + console.role()
                            + ". If something else protects /rowcall, set rowcall.console.allow-anonymous=true.");
        }
        return ConsoleAccess.ANONYMOUS;
    }
}
