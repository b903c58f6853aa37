package dev.rowcall.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Points {@code spring.mail.*} at the embedded inbox, unless it names a server. */
class InboxSettings implements EnvironmentPostProcessor {
    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (!environment.containsProperty("spring.mail.host")) {
            int port = environment.getProperty("sample.inbox.port", Integer.class, 2525);
            environment
                    .getPropertySources()
                    .addFirst(new MapPropertySource(
                            "inbox",
                            Map.of(
                                    "sample.inbox.enabled",
                                    true,
                                    "spring.mail.host",
                                    InetAddress.getLoopbackAddress().getHostAddress(),
                                    "spring.mail.port",
                                    port == 0 ? freePort() : port)));
        }
    }

    private static int freePort() {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
