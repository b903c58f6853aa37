package dev.rowcall.harness;

import dev.rowcall.autoconfigure.RowcallAutoConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.mail.autoconfigure.MailSenderAutoConfiguration;

/** The least that a node needs, so that a child process starts quickly. */
@ImportAutoConfiguration({
    DataSourceAutoConfiguration.class,
    DataSourceTransactionManagerAutoConfiguration.class,
    JdbcTemplateAutoConfiguration.class,
    MailSenderAutoConfiguration.class,
    SslAutoConfiguration.class,
    RowcallAutoConfiguration.class
})
public final class LeanApplication {

    public static final String READY = "The node is ready";

    private LeanApplication() {}

    public static void run(Class<?> listeners, String[] arguments) {
        new SpringApplicationBuilder(LeanApplication.class, listeners)
                .web(WebApplicationType.NONE)
                .run(arguments);
        System.out.println(READY);
    }
}
