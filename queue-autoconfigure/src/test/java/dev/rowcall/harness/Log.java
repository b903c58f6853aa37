package dev.rowcall.harness;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** Collects warnings and errors. Attach it after the last application has started, which resets logging. */
public final class Log extends AppenderBase<ILoggingEvent> implements AutoCloseable {

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Queue<ILoggingEvent> events = new ConcurrentLinkedQueue<>();

    public Log attach() {
        start();
        root.addAppender(this);
        return this;
    }

    public List<String> warnings() {
        return warningsFrom("");
    }

    public List<String> warningsFrom(String loggerPrefix) {
        return events.stream()
                .filter(event -> event.getLoggerName().startsWith(loggerPrefix))
                .map(ILoggingEvent::getFormattedMessage)
                .toList();
    }

    @Override
    protected void append(ILoggingEvent event) {
        if (event.getLevel().isGreaterOrEqual(Level.WARN)) {
            event.prepareForDeferredProcessing();
            events.add(event);
        }
    }

    @Override
    public void close() {
        root.detachAppender(this);
    }

    /** The MDC of each warning that has these words. */
    public List<Map<String, String>> contextsOf(String words) {
        return events.stream()
                .filter(event -> event.getFormattedMessage().contains(words))
                .map(ILoggingEvent::getMDCPropertyMap)
                .toList();
    }
}
