package dev.rowcall.console;

import dev.rowcall.JobInfo;
import dev.rowcall.StepInfo;
import dev.rowcall.inspect.JobSituation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The form that sends a job a signal.
 *
 * @param awaited the signals that the job waits for now
 */
record SignalForm(List<Awaited> awaited) {
    /** A signal, and the payload that it takes if that is known. */
    record Awaited(String signal, Optional<String> takes) {}

    static SignalForm of(JobInfo job, JobSituation situation) {
        return new SignalForm(job.waitingFor().filter(wait -> wait.kind() == StepInfo.Kind.SIGNAL).stream()
                .flatMap(wait -> job.awaited().isEmpty() ? Stream.of(wait.name()) : job.awaited().stream())
                .map(name -> new Awaited(
                        name, Optional.ofNullable(situation.signalPayloads().get(name))))
                .toList());
    }

    Map<String, Object> model(ConsoleRequest request) {
        return Map.of(
                "awaited", awaited,
                "name", request.typed("name", awaited.stream().findFirst().map(Awaited::signal)),
                "payload", request.typed("payload", ""),
                "later", request.typed("later", ""));
    }

    /** Throws for one that the job does not wait for, unless the user has said that it is meant for later. */
    String name(ConsoleRequest request) {
        String name = request.exactParameter("name").orElse("");
        Assert.isTrue(
                request.parameter("later").isPresent()
                        || awaited.stream().anyMatch(its -> its.signal().equals(name)),
                () ->
                        "The job waits for %s, and not for '%s'. Mend the name, or tick the box to keep the signal for a later wait."
                                .formatted(
                                        awaited.isEmpty()
                                                ? "no signal now"
                                                : awaited.stream()
                                                        .map(its -> "'" + its.signal() + "'")
                                                        .collect(Collectors.joining(" or ")),
                                        name));
        return name;
    }

    JsonNode payload(ConsoleRequest request) {
        String text = request.parameter("payload")
                .orElseThrow(() -> new IllegalArgumentException(
                        "Give the signal's payload. If it has nothing to say, type true."));
        try {
            return JsonMapper.shared()
                    .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(text);
        } catch (JacksonException invalid) {
            throw new IllegalArgumentException(
                    "The payload is not JSON. Put a text in double quotes. " + invalid.getOriginalMessage(), invalid);
        }
    }
}
