package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleAccess;
import dev.rowcall.console.ConsoleSection;
import dev.rowcall.console.JobPages;
import dev.rowcall.console.OverviewPages;
import dev.rowcall.console.RoleAccess;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.console.NewsletterPages;
import dev.rowcall.newsletter.console.NoNewsletterPages;
import dev.rowcall.store.jdbc.StartUpException;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.annotation.Order;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("rowcall.console.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(RouterFunction.class)
class ConsoleConfiguration {

    @Bean
    @Order(1)
    ConsoleSection rowcallOverviewPages(
            JobQueue jobs, JobAdmin admin, QueueStatistics statistics, RowcallProperties properties) {
        return new OverviewPages(jobs, admin, statistics, properties.console().oldTransaction());
    }

    @Bean
    @Order(2)
    ConsoleSection rowcallJobPages(JobAdmin admin) {
        return new JobPages(admin);
    }

    @Bean
    @Order(3)
    ConsoleSection rowcallNewsletterPages(
            Storage storage, RowcallProperties properties, ObjectProvider<Newsletters> newsletters) {
        return properties.newsletter().enabled()
                ? new NewsletterPages(
                        storage.database(),
                        newsletters.getObject(),
                        properties.newsletter().subject())
                : new NoNewsletterPages();
    }

    /** Not lazy, so that a console that nothing protects stops start-up. */
    @Bean
    @Lazy(false)
    RouterFunction<ServerResponse> rowcallConsole(
            List<ConsoleSection> sections, RowcallProperties properties, ListableBeanFactory beans) {
        return Console.routes(access(properties.console(), beans.containsBean("springSecurityFilterChain")), sections);
    }

    private static ConsoleAccess access(RowcallProperties.Console console, boolean secured) {
        if (secured) {
            return new RoleAccess(console.allowAnonymous() ? null : console.role(), console.viewerRole());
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
