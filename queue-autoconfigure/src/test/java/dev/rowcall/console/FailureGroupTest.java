package dev.rowcall.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import dev.rowcall.admin.store.JobLine;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailureGroupTest {

    @Test
    void idsAndAddressesDoNotSplitAGroupButMessagesThatRecurDo() {
        List<JobSummary> jobs = IntStream.range(0, 20)
                .boxed()
                .flatMap(i -> Stream.of(
                        "Timeout: order " + (400 + i) + " of user" + i + "@example.com\n\tat here",
                        "Refused: HTTP " + (i < 15 ? 503 : 404),
                        ("Slow: order " + (long) Math.pow(7, i) + " was not answered by the bank,".repeat(6))
                                .substring(0, 150),
                        "Missing: " + UUID.nameUUIDFromBytes(new byte[] {i.byteValue()})))
                .<JobSummary>map(error -> new JobLine(
                        1,
                        "work",
                        JobStatus.FAILED,
                        0,
                        Optional.empty(),
                        Instant.EPOCH,
                        Instant.EPOCH,
                        1,
                        "",
                        Optional.of(error)))
                .toList();

        List<FailureGroup> groups = FailureGroup.of(jobs, error -> error);

        assertThat(groups)
                .extracting(group -> group.jobs().size() + " " + group.error())
                .containsExactlyInAnyOrder(
                        "20 Timeout: order … of …",
                        "15 Refused: HTTP 503",
                        "5 Refused: HTTP 404",
                        "20 Missing: …",
                        "20 Slow: order …" + " was not answered by the bank,".repeat(4) + " […]");
        groups.forEach(group -> assertThat(jobs)
                .filteredOn(job -> FailureGroup.includes(group.error(), job))
                .isEqualTo(group.jobs()));
    }
}
