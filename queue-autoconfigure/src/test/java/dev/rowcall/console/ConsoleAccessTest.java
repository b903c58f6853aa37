package dev.rowcall.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

class ConsoleAccessTest extends DatabaseTest {
    private static final String[] LOGIN = {
        "Authorization", "Basic " + Base64.getEncoder().encodeToString("user:secret".getBytes(StandardCharsets.UTF_8))
    };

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
    void aUserWithoutTheRoleIsRefused() {
        assertThat(new Operator(start((Object) Operator.CONSOLE), LOGIN)
                        .get("/jobs")
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void itNeedsTheRoleAndItsOwnTokenWhateverTheApplicationAllows() {
        App app = start(
                Operator.CONSOLE, LetsEveryoneIn.class, "rowcall.console.role=OPS", "spring.security.user.roles=OPS");
        app.jobs().enqueue("work", 1);
        Operator operator = new Operator(app, LOGIN);
        String fields = operator.hiddenFields();

        assertThat(new Operator(app).get("/jobs/1").statusCode()).isEqualTo(401);
        assertThat(operator.post("/jobs/1/cancel", "").statusCode()).isEqualTo(403);
        assertThat(new Operator(app, LOGIN).post("/jobs/1/cancel", fields).statusCode())
                .as("another browser's token")
                .isEqualTo(403);
        assertThat(operator.post("/jobs/1/cancel", fields, "Sec-Fetch-Site", "same-site")
                        .statusCode())
                .isEqualTo(403);
        assertThat(app.job(1).status()).isEqualTo(JobStatus.READY);
        assertThat(operator.post("/jobs/1/cancel", fields).body()).contains("The job is cancelled");
    }
}
