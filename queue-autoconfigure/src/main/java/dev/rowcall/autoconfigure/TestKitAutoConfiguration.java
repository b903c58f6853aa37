package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.flow.Flow;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.newsletter.sending.CapturedSending;
import dev.rowcall.store.QueueTables;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import dev.rowcall.testing.manual.ManualJobQueue;
import dev.rowcall.testing.manual.ManualWorker;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;

/** Imported by {@link AutoConfigureRowcall} alone. */
@AutoConfiguration(after = RowcallAutoConfiguration.class)
public final class TestKitAutoConfiguration {
    @Bean
    TestJobQueue rowcallTestJobQueue(
            Storage storage,
            QueueTables tables,
            Engine engine,
            Flow flow,
            Payloads payloads,
            ListenerRegistry listeners,
            ApplicationEventPublisher events,
            ObjectProvider<CapturedSending> newsletters) {
        ManualWorker worker = new ManualWorker(storage.database(), tables.jobs(), engine, listeners::handlerOn, events);
        return new ManualJobQueue(
                storage.database(),
                flow,
                payloads,
                worker,
                () -> newsletters.stream()
                        .flatMap(sending -> sending.sendAll().stream())
                        .toList());
    }
}
