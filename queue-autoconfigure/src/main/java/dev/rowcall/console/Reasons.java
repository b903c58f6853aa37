package dev.rowcall.console;

import dev.rowcall.JobInfo;
import dev.rowcall.JobStatus;
import dev.rowcall.StepInfo;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.inspect.JobSituation;
import dev.rowcall.inspect.LivePartition;
import dev.rowcall.settings.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Says what state a job is really in, and why it is not running. */
record Reasons(JobInfo job, JobSituation situation, Optional<String> partitionLink) {
    private static final int LONGEST_LIST = 500;

    /** A sentence, with the label and path of a link to its cause. Both are empty if it has none. */
    record Reason(String text, String label, String link) {}

    List<Reason> all() {
        Stream<Reason> reasons = switch (job.status()) {
            case DONE -> Stream.of();
            case FAILED, CANCELLED ->
                Stream.concat(
                        when(
                                job.holdsOrderKey(),
                                plain("It holds its order key: the later jobs wait until it is retried or cancelled.")),
                        againstARetry());
            case PROCESSING -> Stream.concat(undoing(), whileRunning());
            case WAITING, READY -> Stream.concat(undoing(), againstAStart().stream());
        };
        return reasons.toList();
    }

    private Stream<Reason> againstARetry() {
        return situation.undone()
                ? Stream.of(
                        plain("Its compensations have undone its steps, so it cannot be retried. Enqueue a new job."))
                : situation
                        .blocker()
                        .map(holder -> ofJob("It cannot be retried while another job holds its unique key.", holder))
                        .stream();
    }

    private Stream<Reason> undoing() {
        Stage stage = situation.marks().stage();
        return when(
                stage.undoes(),
                plain(
                        stage == Stage.FAILING
                                ? "It has failed for good, and runs its compensations before it ends."
                                : "It was cancelled. It ends once its children have ended and its compensations have run."));
    }

    private Stream<Reason> whileRunning() {
        String node = job.processedBy().orElse("unknown");
        return Stream.concat(
                when(
                        situation.marks().stopRequested(),
                        plain("It was cancelled, but its handler has not returned yet. It ends when that returns.")),
                when(
                        situation.queue().nodes().stream()
                                .noneMatch(live -> live.name().equals(node)),
                        ofNodes("Its node " + node
                                + " is not reporting. Another takes the job over when its lease ends.")));
    }

    private List<Reason> againstAStart() {
        List<Reason> reasons = new ArrayList<>();
        boolean due = !job.runAt().isAfter(situation.queue().at());
        if (job.status() == JobStatus.WAITING) {
            reasons.add(job.waitingFor().map(this::parked).orElseGet(this::waiting));
        }
        if (!due && job.waitingFor().isEmpty()) {
            reasons.add(notDue());
        }
        if (situation.queue().limits().isEmpty()) {
            reasons.add(ofNodes("No live node listens to its queue."));
        }
        if (situation.queue().paused()) {
            reasons.add(ofQueue("Its queue is paused."));
        }
        if (situation.partition().filter(LivePartition::paused).isPresent()) {
            reasons.add(ofPartition("Its partition is paused."));
        }
        situation
                .circuit()
                .ifPresent(open -> reasons.add(ofQueue(
                        "Its circuit is open, since jobs kept failing. It spends no attempts, and the next probe is at "
                                + Views.format(open.nextProbeAt()) + ".")));
        if (reasons.isEmpty()) {
            limits().forEach(reasons::add);
            reasons.add(inLine());
        }
        return reasons;
    }

    private Reason waiting() {
        String text = job.orderKey().isPresent()
                ? "It waits for the job ahead of it, which has the same order key."
                : "It follows a group whose jobs have not all ended.";
        return situation
                .blocker()
                .map(ahead -> ofJob(text, ahead))
                .orElse(plain("What it waited for has ended. A node is about to let it go."));
    }

    private Reason notDue() {
        return plain("It is not due until %s, which is in %s."
                .formatted(
                        Views.format(job.runAt()),
                        Views.format(Duration.between(situation.queue().at(), job.runAt()))));
    }

    private Reason parked(StepInfo wait) {
        String until = Views.format(wait.dueAt());
        if (!job.awaited().isEmpty()) {
            return plain("It waits for the first of the %s %s%s."
                    .formatted(
                            wait.kind() == StepInfo.Kind.SIGNAL ? "signals" : "children",
                            StringUtils.truncate(String.join(", ", job.awaited()), LONGEST_LIST),
                            wait.dueAt().isPresent() ? ", until " + until : ""));
        }
        return switch (wait.kind()) {
            case SIGNAL -> plain("It waits for the signal " + wait.name() + ", until " + until + ".");
            case SLEEP -> plain("It sleeps at " + wait.name() + ", until " + until + ".");
            case CHILD ->
                ofJob(
                        "It waits for its child " + wait.name() + ".",
                        wait.childId().orElseThrow());
            case STEP, COMPENSATION -> plain("It tries " + wait.name() + " again at " + until + ".");
        };
    }

    private Stream<Reason> limits() {
        Limits limits = situation.queue().limits().orElseThrow();
        return Stream.concat(
                binding("queue", limits.globalConcurrency(), situation.queue().allClaimed(), limits.rateLimit())
                        .map(this::ofQueue),
                situation.partition().stream()
                        .flatMap(own -> binding(
                                "partition",
                                own.limits().partitionConcurrency(),
                                own.claimed(),
                                own.limits().partitionRateLimit()))
                        .map(this::ofPartition));
    }

    private static Stream<String> binding(String owner, @Nullable Integer atOnce, int claimed, @Nullable String rate) {
        return Stream.concat(
                when(
                        atOnce != null && claimed >= atOnce,
                        "Its %s is at its limit of %d at once.".formatted(owner, atOnce)),
                when(rate != null, "Its %s has a rate limit of %s.".formatted(owner, rate)));
    }

    private Reason inLine() {
        if (job.partition().isEmpty()) {
            return new Reason(
                    "It is due, and waits for its turn at a free worker.",
                    "The jobs in line",
                    "/jobs?" + JobQuery.of(job.queue(), "DUE"));
        }
        return situation
                .blocker()
                .map(first -> ofJob("It is due, but not the first of its partition.", first))
                .orElseGet(() -> ofPartition("It is due, and waits for its partition's turn."));
    }

    private Reason ofQueue(String text) {
        return new Reason(text, "The queue", QueuePages.link(job.queue()));
    }

    private Reason ofPartition(String text) {
        return new Reason(text, "The partition", partitionLink.orElseThrow());
    }

    private static Reason ofNodes(String text) {
        return new Reason(text, "The live nodes", "#nodes");
    }

    private static Reason ofJob(String text, long id) {
        return new Reason(text, "Job " + id, "/jobs/" + id);
    }

    private static Reason plain(String text) {
        return new Reason(text, "", "");
    }

    private static <T> Stream<T> when(boolean condition, T value) {
        return condition ? Stream.of(value) : Stream.of();
    }
}
