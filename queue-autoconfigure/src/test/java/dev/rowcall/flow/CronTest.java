package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 30 2 * * *     | 2026-03-28T02:30+01:00 | 2026-03-29T03:00+02:00 2026-03-30T02:30+02:00
            0 30 2 * * *     | 2026-10-24T02:30+02:00 | 2026-10-25T02:30+02:00 2026-10-26T02:30+01:00
            0 30 2 * * *     | 2026-10-25T02:10+01:00 | 2026-10-26T02:30+01:00
            0 0,30 2,3 * * * | 2026-03-29T01:00+01:00 | 2026-03-29T03:00+02:00 2026-03-29T03:30+02:00
            0 0 9 * * *      | 2026-03-28T09:00+01:00 | 2026-03-29T09:00+02:00
            0 30 * * * *     | 2026-10-25T01:30+02:00 | 2026-10-25T02:30+02:00 2026-10-25T02:30+01:00 2026-10-25T03:30+01:00
            0 30 0-23 * * *  | 2026-03-29T01:30+01:00 | 2026-03-29T03:30+02:00
            @hourly          | 2026-10-25T02:00+02:00 | 2026-10-25T02:00+01:00
            """)
    void ticksAreRightAcrossDaylightSavingChanges(String expression, OffsetDateTime after, String ticks) {
        List<Instant> expected = Stream.of(ticks.split(" "))
                .map(tick -> OffsetDateTime.parse(tick).toInstant())
                .toList();

        assertThat(Stream.iterate(after.toInstant(), new Cron(expression, BERLIN)::next)
                        .skip(1)
                        .limit(expected.size()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"30 6 * * *, 6 fields", "0 0 0 30 2 *, never fires", "' ', blank"})
    void aBadExpressionIsRefusedWithTheReason(String expression, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Cron(expression, BERLIN))
                .withMessageContaining(reason);
    }
}
