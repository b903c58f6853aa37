package dev.rowcall.application;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Log;
import dev.rowcall.harness.Manual;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.MDC;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** With the manual's interceptor. */
class CallerContextTest extends DatabaseTest {
    private static Class<?> example;

    @BeforeAll
    static void compile(@TempDir Path directory) throws Exception {
        example = Manual.example("jobs.md", "CallerContext", directory);
    }

    @AfterEach
    void leaveTheRequest() {
        SecurityContextHolder.clearContext();
        LocaleContextHolder.resetLocaleContext();
        MDC.clear();
    }

    @Test
    void theHandlerHasTheCallersContextAndRowcallsLinesAboutItHaveItsMdc() {
        App app = startStepped(LeanApplication.class, example, QUICK_RETRIES, "rowcall.defaults.max-attempts=2");
        Log log = closing(new Log().attach());
        app.listeners().register("work", Integer.class, (number, job) -> {
            throw new IllegalStateException(
                    SecurityContextHolder.getContext().getAuthentication().getName() + " "
                            + LocaleContextHolder.getLocale() + " " + MDC.get("request"));
        });
        SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("ann", null));
        LocaleContextHolder.setLocale(Locale.CANADA_FRENCH);
        MDC.put("request", "r-1");
        long id = app.jobs().enqueue("work", 1);
        leaveTheRequest();

        clock.until(() -> assertThat(app.job(id).status()).isEqualTo(JobStatus.FAILED));

        assertThat(app.job(id).lastError().orElseThrow()).contains("ann fr_CA r-1");
        assertThat(log.contextsOf("Job " + id))
                .hasSize(2)
                .allSatisfy(context ->
                        assertThat(context).containsEntry("request", "r-1").containsEntry("rowcall.job", "" + id));
    }

    @Test
    void aRequestsIdBreaksNoBatchApartAndAnyOtherHeaderThatDoesIsNamed() {
        App app = startStepped(LeanApplication.class, example, "rowcall.defaults.concurrency=1");
        Log log = closing(new Log().attach());
        Queue<Integer> calls = new ConcurrentLinkedQueue<>();
        for (int number : numbers(20)) {
            MDC.put("request", "r-" + number);
            app.jobs().enqueue("work", number);
        }
        app.listeners()
                .registerBatch(
                        "work",
                        Integer.class,
                        20,
                        ListenerOptions.defaults(),
                        (numbers, batch) -> calls.add(numbers.size()));

        clock.until(() -> assertThat(jobsIn("DONE")).isEqualTo(20));
        assertThat(calls).containsExactly(20);
        assertThat(log.warnings()).isEmpty();

        app.jobs()
                .enqueueEach(
                        "work", numbers(150), number -> JobOptions.defaults().withHeader("visit", "v-" + number));
        clock.until(() -> assertThat(jobsIn("DONE")).isEqualTo(170));
        assertThat(log.warnings()).singleElement().asString().contains("[visit]", "headersThatMayDiffer");
    }
}
