package dev.rowcall.autoconfigure;

import dev.rowcall.store.jdbc.StartUpException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;

final class StartUpFailureAnalyzer extends AbstractFailureAnalyzer<StartUpException> implements Ordered {
    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, StartUpException cause) {
        return new FailureAnalysis(cause.description(), cause.action(), cause);
    }

    /** Before those that would explain the cause, with no word of Rowcall. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
