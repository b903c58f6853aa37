package dev.rowcall.forward;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.QueueListener;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.KafkaBroker;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.testsupport.Ports;
import org.junit.jupiter.api.Test;

class OutboxStartUpTest extends DatabaseTest {
    private static final String FORWARD = "rowcall.queues.out.forward-to=";

    static class Rival {
        @QueueListener("out")
        void run(int number) {}
    }

    @Test
    void startUpSaysWhatIsMissingOrWrong() {
        assertThat(startUpFailure(LeanApplication.class, FORWARD + "kafka:orders"))
                .contains("KafkaTemplate", "Add spring-boot-starter-kafka");
        assertThat(startUpFailure(LeanApplication.class, FORWARD + "amqp:orders"))
                .contains("RabbitTemplate", "Add spring-boot-starter-rabbitmq");
        assertThat(startUpFailure(LeanApplication.class, FORWARD + "kafka:our orders"))
                .contains("is 'kafka:our orders'", "kafka:<topic>");
        assertThat(startUpFailure(LeanApplication.class, "rowcall.defaults.forward-to=kafka:orders"))
                .contains("Set it for each queue");
        assertThat(startUpFailure(
                        LeanApplication.class,
                        FORWARD + "kafka:orders",
                        KafkaBroker.template(Ports.next()),
                        Rival.class))
                .contains("already has a listener: rowcall.queues.out.forward-to");
    }

    @Test
    void aNodeThatOnlyEnqueuesNeedsNoClient() {
        App app = start(LeanApplication.class, FORWARD + "kafka:orders", "rowcall.worker.enabled=false");

        assertThat(app.job(app.jobs().enqueue("out", 1)).status()).isEqualTo(JobStatus.READY);
    }
}
