package dev.rowcall.autoconfigure;

import dev.rowcall.store.jdbc.StartUpException;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Stops Spring Boot 3 before it trips over a missing class. So it may use only what that version has too. */
final class BootVersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    @Override
    public void initialize(ConfigurableApplicationContext context) {
        String version = String.valueOf(SpringBootVersion.getVersion());
        if (version.matches("[23]\\..*")
                && context.getEnvironment().getProperty("rowcall.enabled", Boolean.class, true)) {
            throw new StartUpException(
                    "Rowcall needs Spring Boot 4.0, 4.1 or 4.2, but this application has " + version + ".",
                    "Upgrade Spring Boot.");
        }
    }
}
