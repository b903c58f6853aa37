package dev.rowcall.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An SMTP server on loopback that only counts the mails to each address, whose local part is a number. */
final class MailSink implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(MailSink.class);

    private final ServerSocket server = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final byte[] tally = new byte[1 << 20];
    private int count;

    MailSink() throws IOException {
        threads.execute(this::accept);
    }

    String[] settings() {
        return new String[] {
            "spring.mail.host=127.0.0.1",
            "spring.mail.port=" + server.getLocalPort(),
            "rowcall.newsletter.base-url=https://news.example.com"
        };
    }

    synchronized int count() {
        return count;
    }

    synchronized byte[] tally() {
        return tally.clone();
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException closed) {
            log.debug("The sink has closed", closed);
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            BufferedReader in = new BufferedReader(
                    new InputStreamReader(client.getInputStream(), StandardCharsets.ISO_8859_1), 16_384);
            reply(client, "220 localhost");
            int recipient = 0;
            for (String line = in.readLine(); line != null && !line.equals("QUIT"); line = in.readLine()) {
                if (line.startsWith("RCPT")) {
                    recipient = Integer.parseInt(line, line.indexOf('<') + 1, line.indexOf('@'), 10);
                } else if (line.equals("DATA")) {
                    reply(client, "354 go on");
                    if (in.lines().anyMatch("."::equals)) {
                        received(recipient);
                    }
                }
                reply(client, "250 ok");
            }
            reply(client, "221 bye");
        } catch (IOException gone) {
            log.debug("A client has left", gone);
        }
    }

    private synchronized void received(int recipient) {
        tally[recipient]++;
        count++;
    }

    private static void reply(Socket client, String line) throws IOException {
        client.getOutputStream().write((line + "\r\n").getBytes(StandardCharsets.US_ASCII));
    }
}
