package dev.rowcall.newsletter.smtp;

import jakarta.mail.Session;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocketFactory;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;

/** The session of {@code spring.mail.*}, with defaults for what Jakarta Mail leaves slow, endless or unsafe. */
final class SmtpSession {
    private static final Map<String, String> DEFAULTS =
            Map.of("connectiontimeout", "10000", "timeout", "60000", "writetimeout", "60000", "quitwait", "false");

    /** These change how a reply is read or how the text goes out, and each mail has one recipient and is encoded already. */
    private static final List<String> IGNORED = List.of("allow8bitmime", "chunksize", "reportsuccess", "sendpartial");

    private SmtpSession() {}

    static Session of(JavaMailSenderImpl settings, String protocol, ScheduledExecutorService writeTimer) {
        Properties properties = new Properties();
        properties.putAll(settings.getJavaMailProperties());
        String prefix = "mail." + protocol + ".";
        IGNORED.forEach(name -> properties.remove(prefix + name));
        properties.remove("mail.mime.allowutf8");
        DEFAULTS.forEach((name, value) -> properties.putIfAbsent(prefix + name, value));
        properties.putIfAbsent(prefix + "executor.writetimeout", writeTimer);
        if (Boolean.parseBoolean(properties.getProperty(prefix + "starttls.enable"))
                && StringUtils.hasLength(settings.getUsername())) {
            // Or the password would go out in plain text to whoever does not offer STARTTLS.
            properties.putIfAbsent(prefix + "starttls.required", "true");
        }
        if (Stream.of("socketFactory", "socketFactory.class", "socketFactory.port", "socks.host")
                .noneMatch(name -> properties.containsKey(prefix + name))) {
            properties.put(prefix + "socketFactory", new NoDelaySockets());
        }
        if (properties.get(prefix + "ssl.socketFactory") instanceof SSLSocketFactory bundle) {
            properties.put(prefix + "ssl.socketFactory", new NoDelayTlsSockets(bundle));
            // Or a certificate that the SSL bundle refuses would get a second chance with the JVM's trust store.
            properties.putIfAbsent(prefix + "socketFactory.fallback", "false");
        }
        return Session.getInstance(properties);
    }
}
