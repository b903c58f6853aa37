package dev.rowcall.sample;

import java.net.InetAddress;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.subethamail.smtp.server.SMTPServer;

/** An SMTP server on loopback that delivers nothing, for when {@code spring.mail.host} is not set. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("sample.inbox.enabled")
class EmbeddedInbox {

    @Bean
    Inbox inbox() {
        return new Inbox();
    }

    @Bean(initMethod = "start", destroyMethod = "stop")
    SMTPServer inboxServer(Inbox inbox, @Value("${spring.mail.port}") int port) {
        return SMTPServer.port(port)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .messageHandler((context, from, to, data) -> inbox.add(to, data))
                .build();
    }
}
