package dev.rowcall.autoconfigure;

import dev.rowcall.job.Databases;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.manual.CapturedMessages;
import dev.rowcall.testing.manual.JobThreads;
import dev.rowcall.testing.manual.ManualJobQueue;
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
    CapturedMessages rowcallCapturedMessages() {
        return new CapturedMessages();
    }

    @Bean
    ManualJobQueue rowcallTestJobQueue(
            Databases databases, ApplicationEventPublisher events, CapturedMessages messages) {
        return new ManualJobQueue(databases, events, messages);
    }
}
