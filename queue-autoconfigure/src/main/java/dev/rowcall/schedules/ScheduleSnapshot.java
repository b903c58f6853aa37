package dev.rowcall.schedules;

import dev.rowcall.ScheduleInfo;
import dev.rowcall.schedules.store.ScheduleRepository;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

record ScheduleSnapshot(ScheduleRepository.Line line) implements ScheduleInfo {

    @Override
    public String name() {
        return line.name();
    }

    @Override
    public String queue() {
        return line.queue();
    }

    @Override
    public Optional<String> cron() {
        return Optional.of(line.recurrence())
                .filter(text -> Interval.parse(text).isEmpty());
    }

    @Override
    public ZoneId zone() {
        return ZoneId.of(line.zone());
    }

    @Override
    public Optional<Duration> fixedDelay() {
        return period(Interval.Kind.FIXED_DELAY);
    }

    @Override
    public Optional<Duration> fixedRate() {
        return period(Interval.Kind.FIXED_RATE);
    }

    @Override
    public boolean paused() {
        return line.tick() == null;
    }

    @Override
    public Optional<Instant> nextRunAt() {
        return line.hasLastJob() && fixedDelay().isPresent() ? Optional.empty() : Optional.ofNullable(line.tick());
    }

    @Override
    public boolean overdue() {
        return line.tick() != null && line.tick().plus(Duration.ofMinutes(1)).isBefore(line.now());
    }

    private Optional<Duration> period(Interval.Kind kind) {
        return Interval.parse(line.recurrence())
                .filter(interval -> interval.kind() == kind)
                .map(Interval::period);
    }
}
