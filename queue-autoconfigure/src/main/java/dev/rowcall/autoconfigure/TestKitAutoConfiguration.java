package dev.rowcall.autoconfigure;

import dev.rowcall.JobQueue;
import dev.rowcall.job.Jobs;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.manual.CapturedMail;
import dev.rowcall.testing.manual.CapturedMessages;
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
    ManualClock rowcallManualClock(Jobs jobs) {
        return new ManualClock(jobs);
    }

    @Bean
    CapturedMessages rowcallCapturedMessages() {
        return new CapturedMessages();
    }

    @Bean
    ManualJobQueue rowcallTestJobQueue(
            Jobs jobs,
            JobQueue calls,
            ManualClock clock,
            ApplicationEventPublisher events,
            ObjectProvider<CapturedMail> newsletters,
            CapturedMessages messages) {
        return new ManualJobQueue(
                jobs,
                calls,
                new ManualWorker(jobs, events),
                clock,
                () -> newsletters.stream()
                        .flatMap(mail -> mail.sendAll().stream())
                        .toList(),
                messages);
    }
}
