package dev.rowcall.newsletter.relay;

import dev.rowcall.task.Errors;
import java.util.Optional;

/** The relay did not take a mail, and its reply does not settle whose fault that is. */
public final class RefusalException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String reply;
    private final boolean temporary;

    public RefusalException(String reply, boolean temporary, Throwable cause) {
        super((temporary ? Standing.DEFERRED : Standing.REFUSED).describe(reply), cause);
        this.reply = reply;
        this.temporary = temporary;
    }

    /** The one among the error and its causes. */
    public static Optional<RefusalException> in(Throwable error) {
        return Errors.chain(error)
                .filter(RefusalException.class::isInstance)
                .map(RefusalException.class::cast)
                .findFirst();
    }

    public String reply() {
        return reply;
    }

    /** Whether the reply was a 4xx. */
    public boolean isTemporary() {
        return temporary;
    }
}
