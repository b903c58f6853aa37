package dev.rowcall.console;

import dev.rowcall.JobSummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The failed jobs of one queue that have the same error, but for the ids and addresses in it. The latest comes first. */
record FailureGroup(String error, List<JobSummary> jobs) {

    /** A word with a digit or an at sign. */
    private static final Pattern VARIABLE = Pattern.compile("(?<![\\w@.-])[a-zA-Z_.-]*+[\\d@][\\w@.-]*+");

    private static final int FEW = 5;

    /** A message of this length may have been cut short, at a place that depends on the lengths of its ids. */
    private static final int MAY_BE_CUT = 100;

    private static final String AND_SO_ON = " […]";

    /** The jobs must come latest first. The function gives as much of an error as the user may see. */
    static List<FailureGroup> of(List<JobSummary> jobs, UnaryOperator<String> visible) {
        Function<JobSummary, String> message = job -> visible.apply(messageOf(job));
        Map<String, String> stems = stems(jobs.stream().map(message).distinct().toList());
        return grouped(jobs, message.andThen(text -> stems.getOrDefault(text, pattern(text)))).stream()
                .flatMap(alike -> {
                    // A few messages that each recur, as with HTTP statuses, are different errors and not different
                    // ids.
                    List<FailureGroup> exact = grouped(alike.jobs(), message);
                    boolean recur = exact.size() == 1
                            || (exact.size() <= FEW
                                    && 2 * exact.size() <= alike.jobs().size());
                    return recur ? exact.stream() : Stream.of(alike);
                })
                .toList();
    }

    /** Whether the job belongs to the group that has this error. */
    static boolean includes(String error, JobSummary job) {
        String message = messageOf(job);
        return message.equals(error)
                || pattern(message).equals(error)
                || (error.endsWith(AND_SO_ON)
                        && pattern(message).startsWith(error.substring(0, error.length() - AND_SO_ON.length())));
    }

    JobSummary latest() {
        return jobs.get(0);
    }

    JobSummary earliest() {
        return jobs.get(jobs.size() - 1);
    }

    private static List<FailureGroup> grouped(List<JobSummary> jobs, Function<JobSummary, String> error) {
        return jobs.stream().collect(Collectors.groupingBy(error)).entrySet().stream()
                .map(group -> new FailureGroup(group.getKey(), group.getValue()))
                .toList();
    }

    /** For each long message, the shortest of their patterns that its own begins with, without the last word. */
    private static Map<String, String> stems(List<String> messages) {
        SortedMap<String, List<String>> byStem = messages.stream()
                .filter(message -> message.length() >= MAY_BE_CUT && message.contains(" "))
                .collect(Collectors.groupingBy(
                        message -> pattern(message.substring(0, message.lastIndexOf(' '))),
                        TreeMap::new,
                        Collectors.toList()));
        Map<String, String> stems = new HashMap<>();
        String shortest = null;
        for (Map.Entry<String, List<String>> alike : byStem.entrySet()) {
            shortest = shortest != null && alike.getKey().startsWith(shortest) ? shortest : alike.getKey();
            for (String message : alike.getValue()) {
                stems.put(message, shortest + AND_SO_ON);
            }
        }
        return stems;
    }

    private static String messageOf(JobSummary job) {
        return job.errorStart()
                .flatMap(text -> text.lines().findFirst())
                .filter(line -> !line.isEmpty())
                .orElse("No error was recorded");
    }

    private static String pattern(String message) {
        return VARIABLE.matcher(message).replaceAll("…");
    }
}
