package dev.rowcall.benchmarks;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExactlyOnceTest {

    @Test
    void nodesMayShareTheJobs() {
        assertThatCode(() -> ExactlyOnce.check(List.of(new byte[] {1, 0, 1}, new byte[] {0, 1}), 3))
                .doesNotThrowAnyException();
    }

    @Test
    void aRepeatedAMissingAndAnUnknownJobEachFailTheRun() {
        assertThatIllegalStateException()
                .isThrownBy(() -> ExactlyOnce.check(List.of(new byte[] {1, 1}, new byte[] {0, 1}), 2))
                .withMessage("Job 1 of 2 ran 2 times");
        assertThatIllegalStateException()
                .isThrownBy(() -> ExactlyOnce.check(List.of(new byte[] {1}), 2))
                .withMessage("Job 1 of 2 ran 0 times");
        assertThatIllegalStateException().isThrownBy(() -> ExactlyOnce.check(List.of(new byte[] {1, 1}), 1));
    }
}
