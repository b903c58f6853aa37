package dev.rowcall.console;

import dev.rowcall.JobAdmin;
import dev.rowcall.JobFilter;
import dev.rowcall.JobPage;
import dev.rowcall.JobStatus;
import dev.rowcall.JobSummary;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/**
 * The search for jobs that a request names. The list and a change of all that match both take their filter from here.
 *
 * @param fields the request's parameters that say something
 */
record JobQuery(Map<String, String> fields) {
    static final Set<JobStatus> RETRYABLE = Set.of(JobStatus.FAILED, JobStatus.CANCELLED);
    static final Set<JobStatus> CANCELLABLE = Set.of(JobStatus.WAITING, JobStatus.READY, JobStatus.PROCESSING);

    /** The choices for READY jobs, beside the statuses. */
    static final List<String> TIMES = List.of("DUE", "LATER");

    private static final int MOST_WITH_A_NUMBER_AS_KEY = 10_000;
    private static final List<Field> FIELDS = List.of(
            new Field("queue", "Queue", JobFilter::withQueue),
            new Field("status", "Status", JobQuery::withStatus),
            new Field("text", "Id or key", JobFilter::withKey),
            new Field("partition", "Partition", JobFilter::withPartition),
            new Field("tag", "Tag", JobFilter::withTag),
            new Field("group", "Group", (filter, id) -> filter.withGroup(number("group", id))),
            new Field("bulk", "Bulk action", (filter, id) -> filter.withBulkAction(number("bulk action", id))),
            new Field("containing", "Error contains", JobFilter::withErrorContaining));

    private record Field(String name, String label, BiFunction<JobFilter, String, JobFilter> narrowing) {}

    /** A field that is set, in words. */
    record Condition(String label, String value) {}

    static JobQuery of(ConsoleRequest request) {
        Map<String, String> fields = new HashMap<>();
        FIELDS.stream()
                .map(Field::name)
                .forEach(name -> (name.equals("partition") ? request.exactParameter(name) : request.parameter(name))
                        .ifPresent(value -> fields.put(name, value)));
        // What matches a guess would tell a viewer of an error's text.
        Assert.isTrue(
                request.mayAct() || !fields.containsKey("containing"),
                "Your role may not read errors, and so cannot search them");
        return new JobQuery(fields);
    }

    static JobQuery of(String queue, String status) {
        return new JobQuery(Map.of("queue", queue, "status", status));
    }

    /** A number in the field for keys finds the job with that id too. */
    JobFilter filter(JobAdmin admin) {
        String text = fields.getOrDefault("text", "");
        JobFilter byKey = filterOf(fields.keySet());
        if (!text.matches("\\d{1,18}")) {
            return byKey;
        }
        JobPage keyed = admin.search(byKey, MOST_WITH_A_NUMBER_AS_KEY);
        return keyed.next().isPresent()
                ? byKey
                : filterOf(fields.keySet().stream()
                                .filter(name -> !name.equals("text"))
                                .toList())
                        .withIds(Stream.concat(
                                        Stream.of(Long.valueOf(text)),
                                        keyed.jobs().stream().map(JobSummary::id))
                                .toList());
    }

    /** Whether it says enough for a change of all that match. */
    boolean isNarrow() {
        return fields.keySet().stream().anyMatch(name -> !name.equals("queue"));
    }

    List<Condition> conditions() {
        return given(fields.keySet())
                .map(field -> new Condition(field.label(), valueOf(field)))
                .toList();
    }

    /** As the query of a link. */
    @Override
    public String toString() {
        return given(fields.keySet())
                .map(field -> field.name() + "=" + Views.encode(valueOf(field)))
                .collect(Collectors.joining("&"));
    }

    private JobFilter filterOf(Collection<String> names) {
        JobFilter filter = JobFilter.all();
        for (Field field : given(names).toList()) {
            filter = field.narrowing().apply(filter, valueOf(field));
        }
        return filter;
    }

    private String valueOf(Field field) {
        return fields.getOrDefault(field.name(), "");
    }

    private static Stream<Field> given(Collection<String> names) {
        return FIELDS.stream().filter(field -> names.contains(field.name()));
    }

    private static JobFilter withStatus(JobFilter filter, String text) {
        String word = text.toUpperCase(Locale.ROOT);
        return TIMES.contains(word)
                ? filter.withStatus(JobStatus.READY).withDue(word.equals("DUE"))
                : filter.withStatus(Stream.of(JobStatus.values())
                        .filter(status -> status.name().equals(word))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("'%s' is no status of a job. Choose one of %s"
                                .formatted(text, List.of(JobStatus.values())))));
    }

    private static long number(String what, String text) {
        Assert.isTrue(
                text.matches("\\d{1,18}"), () -> "The %s must be a whole number, but is '%s'".formatted(what, text));
        return Long.parseLong(text);
    }
}
