package dev.rowcall.sample;

import java.net.InetAddress;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.mail.javamail.JavaMailSender;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.subethamail.smtp.server.SMTPServer;

/** An SMTP server on loopback that delivers nothing, for when {@code spring.mail.host} is not set. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "spring.mail.host", havingValue = "false", matchIfMissing = true)
class EmbeddedInbox {

    @Bean
    Inbox inbox() {
        return new Inbox();
    }

    @Bean(initMethod = "start", destroyMethod = "stop")
    SMTPServer inboxServer(Inbox inbox, @Value("${sample.inbox.port:2525}") int port) {
        return SMTPServer.port(port)
                .bindAddress(InetAddress.getLoopbackAddress())
                .hostName("localhost")
                .insertReceivedHeaders(false)
                .messageHandler((context, from, to, data) -> inbox.add(to, data))
                .build();
    }

    @Bean
    JavaMailSender inboxSender(SMTPServer server) {
        JavaMailSenderImpl sender = new JavaMailSenderImpl();
        sender.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        sender.setPort(server.getPortAllocated());
        return sender;
    }
}
