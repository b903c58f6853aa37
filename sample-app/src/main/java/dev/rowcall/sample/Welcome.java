package dev.rowcall.sample;

import java.util.Optional;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.security.autoconfigure.SecurityProperties;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import org.subethamail.smtp.server.SMTPServer;

/** Prints where the sample is, how to log in, and how another node joins it. */
@Component
class Welcome {

    private final Environment environment;
    private final SecurityProperties.User user;
    private final Optional<EmbeddedDatabase> database;
    private final Optional<SMTPServer> inbox;

    Welcome(
            Environment environment,
            SecurityProperties security,
            Optional<EmbeddedDatabase> database,
            Optional<SMTPServer> inbox) {
        this.environment = environment;
        this.user = security.getUser();
        this.database = database;
        this.inbox = inbox;
    }

    @EventListener(ApplicationReadyEvent.class)
    void print() {
        int port = environment.getProperty("local.server.port", Integer.class, 0);
        StringBuilder text = new StringBuilder("\n  The Rowcall sample is at http://localhost:" + port
                + environment.getProperty("server.servlet.context-path", "") + "\n");
        text.append("  Log in as ").append(user.getName());
        text.append(user.isPasswordGenerated() ? " with the password " + user.getPassword() : " with your password");
        if (database.isPresent() && inbox.isPresent()) {
            text.append("\n\n  Another node joins with:\n  java -jar sample-app/target/sample-app.jar")
                    .append(" --server.port=")
                    .append(port + 1)
                    .append(" \"--spring.datasource.url=")
                    .append(database.get().getJdbcUrl())
                    .append("\" --spring.mail.host=localhost --spring.mail.port=")
                    .append(inbox.get().getPortAllocated())
                    // So that its mails' links outlive it.
                    .append(" --rowcall.newsletter.base-url=")
                    .append(environment.getProperty("rowcall.newsletter.base-url"));
        }
        System.out.println(text.append('\n'));
    }
}
