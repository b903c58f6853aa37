package dev.rowcall.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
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
    @CsvSource({"0 */15 * * * *, 15", "@hourly, 90", "0 10 * * * *, 90", "'0 0,30 0-3 * * *', 2880", "@daily, 2880"})
    void ticksOnlyGoForwardAndLeaveNoneOutInAnyZone(String expression, long longestGapInMinutes) {
        Random random = new Random(42);
        for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            Cron cron = new Cron(expression, ZoneId.of(id));
            ZoneOffsetTransition change = cron.zone().getRules().nextTransition(Instant.parse("2027-01-01T00:00:00Z"));
            for (int changes = 0; changes < 2 && change != null; changes++) {
                Instant tick = change.getInstant()
                        .minusMillis(random.nextLong(Duration.ofHours(3).toMillis()));
                for (int ticks = 0; ticks < 20; ticks++) {
                    Instant next = cron.next(tick);
                    Instant between = tick.plusMillis(random.nextLong(
                            Math.max(1, Duration.between(tick, next).toMillis())));
                    assertThat(next)
                            .as("in %s after %s", id, tick)
                            .isAfter(tick)
                            .isBeforeOrEqualTo(tick.plusSeconds(60 * longestGapInMinutes))
                            .isEqualTo(cron.next(between));
                    tick = next;
                }
                change = cron.zone().getRules().nextTransition(change.getInstant());
            }
        }
    }

    /** 31 January 2027 is a Sunday. */
    @ParameterizedTest
    @CsvSource({"31W, 2027-01-29T00:00:00Z", "28W, 2027-01-28T00:00:00Z", "LW, 2027-01-29T00:00:00Z"})
    void theWeekdayNearestToAMonthsLastSundayIsItsFriday(String day, Instant tick) {
        assertThat(new Cron("0 0 0 " + day + " * *", ZoneOffset.UTC).next(Instant.parse("2027-01-01T00:00:00Z")))
                .isEqualTo(tick);
    }

    @ParameterizedTest
    @CsvSource({"30 6 * * *, 6 fields", "0 0 0 30 2 *, never fires", "' ', blank"})
    void aBadExpressionIsRefusedWithTheReason(String expression, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Cron(expression, BERLIN))
                .withMessageContaining(reason);
    }
}
