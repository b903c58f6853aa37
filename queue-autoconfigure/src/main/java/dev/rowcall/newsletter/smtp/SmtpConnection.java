package dev.rowcall.newsletter.smtp;

import dev.rowcall.task.Errors;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.URLName;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.util.StringUtils;

/** One connection to the relay. It reads the replies itself, since Jakarta Mail loses some and misreads others. */
final class SmtpConnection extends SMTPTransport {

    private static final Logger log = LoggerFactory.getLogger(SmtpConnection.class);

    /** RFC 5321, 4.5.3.2.6: a client that gives up on this reply sooner causes copies. */
    private static final Duration CONFIRMATION = Duration.ofMinutes(10);

    private static final int OK = 250;

    private final JavaMailSenderImpl settings;
    private SmtpFailure.Stage stage = SmtpFailure.Stage.SENDER;
    private boolean opened;
    private boolean confirming;
    private boolean ended;

    /** The first refusal of the mail in hand, which an error in the reset that follows it would hide. */
    private int refusal;

    private String words = "";

    SmtpConnection(Session session, String protocol, JavaMailSenderImpl settings) {
        super(session, new URLName(protocol, null, -1, null, null, null), protocol, protocol.equals("smtps"));
        this.settings = settings;
    }

    /** Connects first if it has not yet. */
    void deliver(NewsletterMessage message) throws SmtpFailure {
        stage = SmtpFailure.Stage.SENDER;
        refusal = 0;
        try {
            open();
            sendMessage(message, message.getAllRecipients());
        } catch (MessagingException error) {
            ended |= refusal == 0;
            throw new SmtpFailure(stage, refusal, refusal == 0 ? Errors.words(error) : words, error);
        }
    }

    /** Whether the relay has hung up, or can no longer be understood. */
    boolean hasEnded() {
        return ended;
    }

    void quit() {
        try {
            close();
        } catch (MessagingException error) {
            log.debug("An SMTP connection did not close cleanly", error);
        }
    }

    @Override
    protected void rcptTo() throws MessagingException {
        stage = SmtpFailure.Stage.RECIPIENT;
        super.rcptTo();
    }

    @Override
    protected void finishData() throws IOException, MessagingException {
        stage = SmtpFailure.Stage.TEXT;
        confirming = true;
        super.finishData();
    }

    @Override
    protected void sendCommand(String command) throws MessagingException {
        try {
            super.sendCommand(command);
        } catch (MessagingException error) {
            ended = true;
            throw error;
        }
    }

    @Override
    protected int readServerResponse() throws MessagingException {
        boolean confirmation = confirming;
        confirming = false;
        boolean endedBefore = ended;
        ended = true;
        int code = confirmation ? awaitConfirmation() : super.readServerResponse();
        ended = endedBefore || code < 0;
        if (opened && refusal == 0 && code >= 400) {
            refusal = code;
            words = Errors.words(new MessagingException(getLastServerResponse()));
        }
        return confirmation && code / 100 == 2 ? OK : code;
    }

    private void open() throws MessagingException {
        if (!opened) {
            boolean login = StringUtils.hasLength(settings.getUsername());
            connect(
                    settings.getHost(),
                    settings.getPort(),
                    login ? settings.getUsername() : null,
                    login ? settings.getPassword() : null);
            opened = true;
        }
    }

    private int awaitConfirmation() throws MessagingException {
        long start = System.nanoTime();
        while (true) {
            try {
                return super.readServerResponse();
            } catch (MessagingException error) {
                if (!(error.getCause() instanceof SocketTimeoutException)
                        || System.nanoTime() - start > CONFIRMATION.toNanos()
                        || Thread.currentThread().isInterrupted()) {
                    throw error;
                }
            }
        }
    }
}
