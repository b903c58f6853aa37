package dev.rowcall.schedules;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.util.Assert;

/**
 * A cron expression in a time zone. One that fires in every hour follows real time across a change of daylight saving
 * time. Any other follows the clock on the wall: a time that is skipped fires as the gap ends, and one that occurs twice
 * fires the first time.
 */
public final class Cron implements Recurrence {

    private static final Pattern NEAR_THE_END = Pattern.compile("(28|29|30|31)W");

    private final String text;
    private final ZoneId zone;
    private final CronExpression expression;
    private final boolean everyHour;
    /** The days that the expression wants the nearest weekday to, and that can be the last of a month. */
    private final Set<Integer> lastDays;

    /** Throws {@link IllegalArgumentException} for an expression that is invalid or never fires. */
    public Cron(String text, ZoneId zone) {
        Assert.hasText(text, "The cron expression is blank. Give one such as '0 30 6 * * MON-FRI'");
        Assert.notNull(zone, "The time zone is null");
        Assert.isTrue(text.length() <= 1_000, "The cron expression has more than 1000 characters");
        this.text = text.strip();
        this.zone = zone;
        this.expression = CronExpression.parse(this.text);
        this.everyHour = firesEveryHour(this.text);
        this.lastDays = NEAR_THE_END
                .matcher(this.text)
                .results()
                .map(day -> Integer.valueOf(day.group(1)))
                .collect(Collectors.toSet());
        Assert.notNull(
                expression.next(LocalDate.EPOCH.atStartOfDay()),
                () -> "The cron expression '" + text + "' never fires");
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public Instant first(Instant start) {
        return next(start);
    }

    @Override
    public Instant next(Instant after) {
        return everyHour ? nextInRealTime(after) : nextOnTheWall(after);
    }

    /** One offset at a time, since Spring goes backwards in a zone whose clocks do not change on the hour, or by an hour. */
    private Instant nextInRealTime(Instant after) {
        ZoneOffset offset = zone.getRules().getOffset(after);
        ZoneOffsetTransition change = zone.getRules().nextTransition(after);
        Instant tick = nextAt(offset, after);
        while (change != null && !tick.isBefore(change.getInstant())) {
            tick = nextAt(change.getOffsetAfter(), change.getInstant().minusNanos(1));
            change = zone.getRules().nextTransition(change.getInstant());
        }
        return tick;
    }

    private Instant nextAt(ZoneOffset offset, Instant after) {
        return nextLocal(LocalDateTime.ofInstant(after, offset)).toInstant(offset);
    }

    private Instant nextOnTheWall(Instant after) {
        LocalDateTime local = LocalDateTime.ofInstant(after, zone);
        while (true) {
            local = nextLocal(local);
            ZoneOffsetTransition change = zone.getRules().getTransition(local);
            Instant tick = change != null && change.isGap()
                    ? change.getInstant()
                    : local.atZone(zone).toInstant();
            if (tick.isAfter(after)) {
                return tick;
            }
        }
    }

    /** Spring skips a month whose last day is the wanted one and a Sunday. Its last weekday is the nearest. */
    private LocalDateTime nextLocal(LocalDateTime after) {
        LocalDateTime tick = Objects.requireNonNull(expression.next(after));
        if (lastDays.isEmpty()) {
            return tick;
        }
        String[] fields = text.split("\\s+", -1);
        fields[3] = "LW";
        CronExpression lastWeekdays = CronExpression.parse(String.join(" ", fields));
        return Stream.iterate(lastWeekdays.next(after), time -> time != null && time.isBefore(tick), lastWeekdays::next)
                .filter(time -> lastDays.contains(time.toLocalDate().lengthOfMonth()))
                .findFirst()
                .orElse(tick);
    }

    private static boolean firesEveryHour(String text) {
        if (text.startsWith("@")) {
            return text.equalsIgnoreCase("@hourly");
        }
        CronExpression hours = CronExpression.parse("0 0 " + text.split("\\s+", -1)[2] + " * * *");
        return IntStream.range(0, 24)
                .mapToObj(hour -> LocalDate.EPOCH.atTime(hour, 0))
                .allMatch(time -> time.plusHours(1).equals(hours.next(time)));
    }
}
