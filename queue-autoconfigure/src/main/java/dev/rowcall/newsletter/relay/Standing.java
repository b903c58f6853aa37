package dev.rowcall.newsletter.relay;

/**
 * How far the case against a recipient has come. It is stored as the beginning of the row's {@code last_error}, where every
 * node and every reader sees it, so these texts never change.
 */
public enum Standing {
    /** The relay has said nothing of this recipient. */
    CLEAR(""),
    /** Answered with a 4xx, which spent an attempt. */
    DEFERRED("The relay deferred the mail: "),
    /** Refused, perhaps as everyone was. */
    REFUSED("The relay refused the mail: "),
    /** Refused, and then the relay took another's mail. */
    SUSPECT("The relay refused the mail, and took others: "),
    /** The refusal counts. The recipient fails at its next claim, without another try. */
    CONFIRMED("The relay keeps refusing the mail: ");

    private final String prefix;

    Standing(String prefix) {
        this.prefix = prefix;
    }

    public String describe(String reply) {
        return prefix + reply;
    }

    /** Whether the recipient waits for evidence, with no attempt spent. */
    public boolean isRefused() {
        return this == REFUSED || this == SUSPECT;
    }
}
