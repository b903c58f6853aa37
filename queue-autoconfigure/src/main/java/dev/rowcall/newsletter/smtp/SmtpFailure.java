package dev.rowcall.newsletter.smtp;

import java.util.regex.Pattern;

/** A mail was not taken: how far the conversation came, and the code of the relay's reply. Its words decide nothing. */
final class SmtpFailure extends Exception {

    private static final long serialVersionUID = 1L;

    private static final int CLOSING = 421;
    private static final int TOO_MANY_AT_ONCE = 432;

    /** RFC 3463's unknown mailbox, bad address and moved mailbox, and RFC 7505's domain that takes no mail. */
    private static final Pattern BAD_MAILBOX = Pattern.compile("5\\d\\d[ -]#?5\\.1\\.(1|3|6|10)\\b");

    private static final Pattern NOT_ACCEPTING = Pattern.compile("4\\d\\d[ -]#?4\\.3\\.2\\b");

    /** What the relay had been told. */
    enum Stage {
        /** Nothing of the recipient: the greeting, TLS, the login or the sender. */
        SENDER,
        RECIPIENT,
        /** The mail's text, so that it may have the mail even if no reply came. */
        TEXT
    }

    private final Stage stage;
    private final int code;

    /** A code below 400 stands for no refusal: the connection ended, or the reply made no sense. */
    SmtpFailure(Stage stage, int code, String words, Throwable cause) {
        super(words, cause);
        this.stage = stage;
        this.code = code;
    }

    String words() {
        return String.valueOf(getMessage());
    }

    boolean isUnconfirmed() {
        return stage == Stage.TEXT && code < 400;
    }

    /** The connection ended before the relay had the mail. */
    boolean isHangUp() {
        return stage != Stage.TEXT && (code < 400 || code == CLOSING);
    }

    /** Whether no other recipient would have fared better. */
    boolean isBeforeRecipient() {
        return stage == Stage.SENDER || isHangUp();
    }

    boolean isTemporary() {
        return code < 500;
    }

    boolean namesMailbox() {
        return BAD_MAILBOX.matcher(words()).lookingAt();
    }

    boolean isConcurrencyLimit() {
        return code == TOO_MANY_AT_ONCE || NOT_ACCEPTING.matcher(words()).lookingAt();
    }

    /** Whether the mail may go again at once on another connection, to see if this one is to blame. */
    boolean mayBeTheConnection() {
        return isBeforeRecipient() || (code >= 400 && isTemporary() && code != CLOSING);
    }

    boolean leavesConnectionUsable() {
        return stage != Stage.SENDER && code >= 400 && code != CLOSING;
    }
}
