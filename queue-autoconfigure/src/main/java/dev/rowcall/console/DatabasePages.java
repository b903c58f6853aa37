package dev.rowcall.console;

import dev.rowcall.JobStatus;
import dev.rowcall.inspect.Aged;
import dev.rowcall.inspect.AllQueues;
import dev.rowcall.inspect.QueueState;
import dev.rowcall.store.queue.ScanRepository;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.function.ServerResponse;

/** All databases: their sum for each queue, and the way to each. */
public record DatabasePages(AllQueues queues) implements ConsoleSection {

    private static final int SHOWN = 100;

    record Count(String label, String count, boolean alarming) {}

    record Line(
            String name,
            List<Count> counts,
            Optional<Duration> oldestDue,
            Optional<Duration> countedAgo,
            List<String> problems) {}

    @Override
    public String title() {
        return "Databases";
    }

    @Override
    public String path() {
        return "/databases";
    }

    @Override
    public boolean isInMenu() {
        return queues.hasSeveralDatabases();
    }

    @Override
    public void addRoutes(Console console) {
        console.get(path(), this::show);
    }

    /** Those with a problem come first, and then those whose jobs have waited longest. */
    private ServerResponse show(ConsoleRequest request) {
        Map<String, QueueState> sum = queues.read().orElse(Map.of());
        Map<String, Aged<Map<String, QueueState>>> counted = queues.byDatabase();
        Map<String, List<String>> problems = queues.problems();
        String text = request.parameter("name").orElse("");
        List<Line> matching = queues.databases().stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                .map(name -> line(
                        name,
                        Optional.ofNullable(counted.get(name)),
                        problems.getOrDefault(name, List.of()).stream()
                                .map(request::visibleError)
                                .toList()))
                .sorted(Comparator.comparing((Line line) -> line.problems().isEmpty())
                        .thenComparing(line -> line.oldestDue().orElse(Duration.ZERO), Comparator.reverseOrder()))
                .toList();
        int uncounted = queues.databases().size() - counted.size();
        return request.show(
                "databases",
                title(),
                Map.of(
                        "sums",
                        sum.entrySet().stream()
                                .map(queue -> line(
                                        queue.getKey(),
                                        Optional.of(new Aged<>(Map.ofEntries(queue), Duration.ZERO)),
                                        List.of()))
                                .toList(),
                        "uncounted",
                        uncounted > 0 ? Views.count(uncounted) : "",
                        "text",
                        text,
                        "lines",
                        matching.stream().limit(SHOWN).toList(),
                        "more",
                        matching.size() > SHOWN ? Views.count(matching.size() - SHOWN) : ""));
    }

    private Line line(String name, Optional<Aged<Map<String, QueueState>>> states, List<String> problems) {
        List<Count> counts = Stream.of(
                        JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING, JobStatus.FAILED, JobStatus.DONE)
                .map(status -> count(status, states.map(Aged::value)))
                .toList();
        Optional<Duration> oldest = states.stream()
                .flatMap(known -> known.value().values().stream())
                .map(QueueState::oldestDue)
                .filter(age -> age.toSeconds() > 0)
                .max(Comparator.naturalOrder());
        return new Line(name, counts, oldest, Views.ifOld(states), problems);
    }

    /** A count that is not known is a question mark. */
    private Count count(JobStatus status, Optional<Map<String, QueueState>> states) {
        long rows = states.orElse(Map.of()).entrySet().stream()
                .mapToLong(queue -> queue.getValue()
                        .depth()
                        .getOrDefault(
                                queues.tables().of(queue.getKey()).statuses().wordFor(status.name()), 0L))
                .sum();
        return new Count(
                StringUtils.capitalize(status.name().toLowerCase(Locale.ROOT)),
                states.isEmpty() ? "?" : Views.count(rows, ScanRepository.CAP),
                rows > 0 && status == JobStatus.FAILED);
    }
}
