package dev.rowcall.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.rowcall.JobQueue;
import dev.rowcall.QueueListener;
import dev.rowcall.QueueName;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import java.math.BigDecimal;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class TypedJobsTest extends DatabaseTest {

    @QueueName("invoices")
    record Invoice(long order) {}

    @QueueName("invoices")
    record Reminder(long order) {}

    @QueueName("shapes")
    sealed interface Shape {}

    record Circle(BigDecimal radius) implements Shape {}

    @JsonTypeName("Box")
    record Square(BigDecimal radius) implements Shape {}

    record Dot() implements Shape {}

    @QueueName("other")
    record TwoNames() implements Shape {}

    record Nameless(int number) {}

    static class Listeners {
        final Queue<Object> seen = new ConcurrentLinkedQueue<>();

        @QueueListener
        void render(Invoice invoice) {
            seen.add(invoice);
        }

        @QueueListener("urgent-invoices")
        void renderAtOnce(Invoice invoice) {}

        @QueueListener(jobsPerCall = "10")
        void draw(List<Shape> shapes) {
            seen.addAll(shapes);
        }
    }

    static class WithNoName {
        @QueueListener
        void run(Nameless payload) {}
    }

    static class WithAnotherName {
        @QueueListener("bills")
        void run(Invoice invoice) {}
    }

    @Test
    void theTypeNamesTheQueueAndSubtypesArriveAsThemselves() {
        JobQueue producer = startStepped(LeanApplication.class, "rowcall.worker.enabled=false")
                .jobs();
        List<Shape> shapes = List.of(new Circle(new BigDecimal("1.10")), new Square(BigDecimal.ONE), new Dot());
        producer.submit(new Invoice(7));
        producer.submitAll(shapes);
        database.number("select rowcall_enqueue('shapes', jsonb_build_object('radius', 3, '@type', 'Box'))");
        long renamed = database.number("select rowcall_enqueue('shapes', jsonb_build_object('@type', 'Oval'))");

        App app = startStepped(LeanApplication.class, Listeners.class);

        clock.until(() -> assertThat(app.bean(Listeners.class).seen)
                .hasSize(5)
                .containsAll(shapes)
                .contains(new Invoice(7), new Square(new BigDecimal(3))));
        clock.until(
                () -> assertThat(app.job(renamed).lastError()).get().asString().contains("'Oval'", "@JsonTypeName"));
        assertThat(database.texts("select payload from rowcall_job where queue = 'invoices'"))
                .containsExactly("{\"order\":7}");
    }

    @Test
    void aMissingOrConflictingNameIsRefusedWithItsClass() {
        JobQueue jobs = startStepped(LeanApplication.class, Listeners.class).jobs();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> jobs.submit(new Nameless(1)))
                .withMessageContaining("Nameless has no @QueueName");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> jobs.submit(new TwoNames()))
                .withMessageContainingAll("TwoNames", "[other, shapes]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> jobs.submit(new Reminder(1)))
                .withMessageContainingAll("Reminder", "Invoice");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> jobs.submitAll(List.of(new Invoice(1), new Dot())))
                .withMessageContainingAll("Invoice", "Dot");
        assertThat(jobs.submitAll(List.of())).isEmpty();
        assertThat(jobsIn("READY")).isZero();
        assertThat(startUpFailure(LeanApplication.class, WithNoName.class)).contains("Nameless has no @QueueName");
        assertThat(startUpFailure(LeanApplication.class, WithAnotherName.class))
                .contains("Invoice names the queue 'invoices'");
    }
}
