package dev.rowcall.autoconfigure;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobQueue;
import dev.rowcall.console.BulkPages;
import dev.rowcall.console.Console;
import dev.rowcall.console.ConsoleAccess;
import dev.rowcall.console.ConsoleSection;
import dev.rowcall.console.FailurePages;
import dev.rowcall.console.ForbiddenPageFilter;
import dev.rowcall.console.JobPages;
import dev.rowcall.console.OverviewPages;
import dev.rowcall.console.RoleAccess;
import dev.rowcall.console.SchedulePages;
import dev.rowcall.inspect.Diagnostics;
import dev.rowcall.inspect.QueueStatistics;
import dev.rowcall.job.Jobs;
import dev.rowcall.settings.RowcallProperties;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.task.Task;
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
    Diagnostics rowcallDiagnostics(Jobs jobs, QueueStatistics statistics) {
        return new Diagnostics(jobs, statistics);
    }

    @Bean
    Task rowcallCountsTask(Diagnostics diagnostics) {
        return diagnostics.countsTask();
    }

    @Bean
    Task rowcallBacklogsTask(Diagnostics diagnostics) {
        return diagnostics.backlogsTask();
    }

    @Bean
    @Order(1)
    ConsoleSection rowcallOverviewPages(
            JobQueue jobs,
            JobAdmin admin,
            QueueStatistics statistics,
            Diagnostics diagnostics,
            RowcallProperties properties) {
        return new OverviewPages(
                jobs, admin, statistics, diagnostics, properties.console().oldTransaction());
    }

    @Bean
    @Order(2)
    ConsoleSection rowcallJobPages(JobQueue jobs, JobAdmin admin, Diagnostics diagnostics) {
        return new JobPages(jobs, admin, diagnostics);
    }

    @Bean
    @Order(3)
    ConsoleSection rowcallFailurePages(JobAdmin admin) {
        return new FailurePages(admin);
    }

    @Bean
    @Order(4)
    ConsoleSection rowcallSchedulePages(JobAdmin admin) {
        return new SchedulePages(admin);
    }

    @Bean
    @Order(5)
    ConsoleSection rowcallBulkPages(JobAdmin admin, Diagnostics diagnostics) {
        return new BulkPages(admin, diagnostics);
    }

    /** Not lazy, so that a console that nothing protects stops start-up. */
    @Bean
    @Lazy(false)
    RouterFunction<ServerResponse> rowcallConsole(
            List<ConsoleSection> sections, RowcallProperties properties, ListableBeanFactory beans) {
        return Console.routes(access(properties.console(), beans.containsBean("springSecurityFilterChain")), sections);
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
