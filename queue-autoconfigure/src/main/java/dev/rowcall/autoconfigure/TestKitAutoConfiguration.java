package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.flow.Flow;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.newsletter.table.CapturedSending;
import dev.rowcall.newsletter.table.FinishedEvents;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import dev.rowcall.testing.manual.ManualJobQueue;
import dev.rowcall.testing.manual.ManualWorker;
import java.util.List;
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
            Engine engine,
            Flow flow,
            Payloads payloads,
            ListenerRegistry listeners,
            ApplicationEventPublisher events,
            ObjectProvider<FinishedEvents> finished) {
        ManualWorker worker =
                new ManualWorker(storage.database(), storage.jobs(), engine, listeners::handlerOn, events);
        return new ManualJobQueue(
                storage.database(),
                flow,
                payloads,
                worker,
                () -> storage.recipients()
                        .map(table -> new CapturedSending(storage.database(), table, finished.getObject()).sendAll())
                        .orElse(List.of()));
    }
}
