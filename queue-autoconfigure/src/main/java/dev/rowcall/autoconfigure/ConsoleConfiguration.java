package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.console.BulkPages;
import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleAccess;
import dev.rowcall.console.ConsoleSection;
import dev.rowcall.console.DatabasePages;
import dev.rowcall.console.FailurePages;
import dev.rowcall.console.ForbiddenPageFilter;
import dev.rowcall.console.JobPages;
import dev.rowcall.console.OverviewPages;
import dev.rowcall.console.RoleAccess;
import dev.rowcall.console.SchedulePages;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.job.Databases;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.jdbc.StartUpException;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;

@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("rowcall.console.enabled")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(RouterFunction.class)
class ConsoleConfiguration {

    @Bean
    @Order(1)
    ConsoleSection.Factory rowcallOverviewPages(
            JobQueue jobs, JobAdmin admin, Databases databases, RowcallProperties properties) {
        return name -> new OverviewPages(
                jobs.in(name),
                admin.in(name),
                databases.named(name).features().one(QueueStatistics.class),
                diagnostics(databases, name),
                properties.console().oldTransaction());
    }

    @Bean
    @Order(2)
    ConsoleSection.Factory rowcallJobPages(JobQueue jobs, JobAdmin admin, Databases databases) {
        return name -> new JobPages(jobs.in(name), admin.in(name), diagnostics(databases, name));
    }

    @Bean
    @Order(3)
    ConsoleSection.Factory rowcallFailurePages(JobAdmin admin, Databases databases) {
        return name -> new FailurePages(admin.in(name), diagnostics(databases, name));
    }

    @Bean
    @Order(4)
    ConsoleSection.Factory rowcallSchedulePages(JobAdmin admin) {
        return name -> new SchedulePages(admin.in(name));
    }

    @Bean
    @Order(5)
    ConsoleSection.Factory rowcallBulkPages(JobAdmin admin, Databases databases) {
        return name -> new BulkPages(admin.in(name), diagnostics(databases, name));
    }

    @Bean
    @Order(10)
    ConsoleSection.Factory rowcallDatabasePages(AllQueues queues) {
        return any -> new DatabasePages(queues);
    }

    /** Not lazy, so that a console that nothing protects stops start-up. */
    @Bean
    @Lazy(false)
    RouterFunction<ServerResponse> rowcallConsole(
            List<ConsoleSection.Factory> sections,
            Databases databases,
            RowcallProperties properties,
            ListableBeanFactory beans) {
        return Console.routes(
                access(properties.console(), beans.containsBean("springSecurityFilterChain")),
                sections,
                databases.main().name(),
                databases::areSeveral);
    }

    @Bean
    FilterRegistrationBean<ForbiddenPageFilter> rowcallForbiddenPage(
            RowcallProperties properties, Environment environment) {
        String path = RowcallProperties.servletPath(environment) + Console.PATH;
        FilterRegistrationBean<ForbiddenPageFilter> filter = new FilterRegistrationBean<>(new ForbiddenPageFilter(
                path, properties.console().role(), properties.console().viewerRole()));
        filter.addUrlPatterns(path + "/*");
        filter.setOrder(Ordered.HIGHEST_PRECEDENCE + 20);
        return filter;
    }

    private static Diagnostics diagnostics(Databases databases, String name) {
        return databases.named(name).features().one(Diagnostics.class);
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
