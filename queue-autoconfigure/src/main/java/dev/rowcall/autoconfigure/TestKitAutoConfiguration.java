package dev.rowcall.autoconfigure;

import dev.rowcall.engine.Engine;
import dev.rowcall.flow.Flow;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.newsletter.sending.CapturedSending;
import dev.rowcall.store.QueueTables;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import dev.rowcall.testing.manual.JobThreads;
import dev.rowcall.testing.manual.ManualClock;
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
    static JobThreads rowcallJobThreads() {
        return new JobThreads();
    }

    @Bean
    ManualClock rowcallManualClock(Storage storage, Flow flow) {
        return new ManualClock(storage.database(), flow.manual());
    }

    @Bean
    ManualWorker rowcallManualWorker(
            Storage storage, QueueTables tables, Engine engine, Flow flow, ApplicationEventPublisher events) {

        return new ManualWorker(storage.database(), tables.jobs(), engine, flow, events);
    }

    @Bean
    TestJobQueue rowcallTestJobQueue(
            Storage storage,
            Flow flow,
            Payloads payloads,
            ManualWorker worker,
            ManualClock clock,
            ObjectProvider<CapturedSending> newsletters) {
        return new ManualJobQueue(
                storage.database(),
                flow,
                payloads,
                worker,
                clock,
                () -> newsletters.stream()
                        .flatMap(sending -> sending.sendAll().stream())
                        .toList());
    }
}
