package dev.rowcall.console;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.util.Assert;

@Tag("slow")
class ConsoleAccessTest extends DatabaseTest {
    static class Staff {
        @Bean
        InMemoryUserDetailsManager users() {
            return new InMemoryUserDetailsManager(
                    User.withUsername("operator")
                            .password("{noop}secret")
                            .roles("ROWCALL_ADMIN")
                            .build(),
                    User.withUsername("viewer")
                            .password("{noop}secret")
                            .roles("ROWCALL_VIEWER")
                            .build());
        }
    }

    static class LetsEveryoneIn {
        @Bean
        SecurityFilterChain rules(HttpSecurity http) {
            return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                    .httpBasic(Customizer.withDefaults())
                    .csrf(csrf -> csrf.disable())
                    .build();
        }
    }

    @Test
    void itIsOffByDefaultAndRefusesToStartUnprotected() {
        assertThat(new Operator(start(Operator.CONSOLE, Operator.NO_SECURITY, "rowcall.console.enabled=false"))
                        .get("")
                        .statusCode())
                .isEqualTo(404);
        assertThat(startUpFailure(Operator.CONSOLE, Operator.NO_SECURITY))
                .contains("no Spring Security", "rowcall.console.allow-anonymous");
    }

    @Test
    void aUserWithoutTheRoleOrWithAnExpiredLoginIsToldHowToGoOn() {
        App app = start((Object) Operator.CONSOLE);

        HttpResponse<String> noRole = Operator.loggedIn(app, "user").get("/jobs");
        HttpResponse<String> noLogin = new Operator(app).post("/jobs/1/cancel", "_csrf=old");

        assertThat(List.of(noRole.statusCode(), noLogin.statusCode())).containsOnly(403);
        assertThat(noRole.body()).contains("ROWCALL_ADMIN", "ROWCALL_VIEWER");
        assertThat(noLogin.body()).contains("Nothing was changed", "href=\"/rowcall\"");
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aViewerSeesNothingPrivateAndCannotActAndEachActionIsLogged(CapturedOutput log) {
        App app = start(Operator.CONSOLE, Staff.class, LetsEveryoneIn.class, "logging.level.dev.rowcall.console=info");
        app.listeners()
                .registerWithResult(
                        "work", String.class, ListenerOptions.defaults().withMaxAttempts(1), (text, job) -> {
                            job.reportProgress(1, text);
                            Assert.state(job.id() == 1, "Cannot handle " + text);
                            return text;
                        });
        JobOptions options = JobOptions.defaults()
                .withPartition("private@example.com")
                .withOrderKey("of private@example.com")
                .withHeader("a", "private");
        app.jobs().enqueueAll("work", List.of("private", "private"), options);
        app.jobs().enqueue("idle", "private", options);
        app.awaitJob(2, JobStatus.FAILED);
        app.newsletters().start(app.draft("News", "Hello", "private@example.com"));
        database.jdbc()
                .update(
                        "update newsletter_recipient set newsletter_recipient_status = 'FAILED', last_error = '550 <private@example.com> is unknown'");
        Operator viewer = Operator.loggedIn(app, "viewer");
        Operator operator = Operator.loggedIn(app, "operator");

        for (String path :
                List.of("/jobs", "/jobs/1", "/jobs/2", "/jobs/3", "/failures", "/queues/idle", "/newsletters/1")) {
            eventually(() -> assertThat(operator.page(path)).as(path).contains("private"));
            assertThat(viewer.page(path)).as(path).doesNotContain("private", "method=\"post\"");
        }
        assertThat(viewer.page("/failures")).contains("IllegalStateException");
        assertThat(viewer.get("/newsletters/1/results.csv").statusCode()).isEqualTo(403);
        assertThat(viewer.post(
                                "/jobs/3/cancel",
                                "rowcall-token=" + "a".repeat(36),
                                "Cookie",
                                "rowcall-token=" + "a".repeat(36))
                        .body())
                .contains("may look but not act");
        assertThat(app.job(3).status()).isEqualTo(JobStatus.READY);

        operator.act("/queues/idle/partition/pause?name=two%0Alines");
        assertThat(log.getOut())
                .contains("The user viewer asked for POST /rowcall/jobs/3/cancel: Refused.")
                .contains(
                        "The user operator asked for POST /rowcall/queues/idle/partition/pause?name=two%0Alines: The partition 'two lines' is paused.");
    }

    @Test
    void itNeedsTheRoleAndItsOwnTokenWhateverTheApplicationAllows() {
        App app = start(
                Operator.CONSOLE, LetsEveryoneIn.class, "rowcall.console.role=OPS", "spring.security.user.roles=OPS");
        app.jobs().enqueue("work", 1);
        Operator operator = Operator.loggedIn(app, "user");
        String fields = operator.hiddenFields();

        assertThat(new Operator(app).get("/jobs/1").statusCode()).isEqualTo(401);
        assertThat(operator.post("/jobs/1/cancel", "").statusCode()).isEqualTo(403);
        assertThat(Operator.loggedIn(app, "user").post("/jobs/1/cancel", fields).statusCode())
                .as("another browser's token")
                .isEqualTo(403);
        assertThat(operator.post("/jobs/1/cancel", fields, "Sec-Fetch-Site", "same-site")
                        .statusCode())
                .isEqualTo(403);
        assertThat(app.job(1).status()).isEqualTo(JobStatus.READY);
        assertThat(operator.post("/jobs/1/cancel", fields).body()).contains("The cancel was accepted");
    }
}
