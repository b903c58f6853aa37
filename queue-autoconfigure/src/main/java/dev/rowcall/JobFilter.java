package dev.rowcall;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs a call of {@link JobAdmin} means: those that meet every condition. Immutable: start from {@link #all()}, and each
 * {@code with} method gives a copy.
 */
public final class JobFilter {

    private static final JobFilter ALL = new JobFilter(new Values());
    private static final int LONGEST_TEXT = 200;
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    private final Values values;

    private JobFilter(Values values) {
        this.values = values;
    }

    /** Every job of every queue. */
    public static JobFilter all() {
        return ALL;
    }

    public JobFilter withQueue(String queue) {
        checkText("queue", queue);
        return with(copy -> copy.queue = queue);
    }

    public JobFilter withStatus(JobStatus status) {
        if (status == null) {
            throw new IllegalArgumentException("The status to search for is null");
        }
        return with(copy -> copy.status = status);
    }

    public JobFilter withPartition(String partition) {
        checkText("partition", partition);
        return with(copy -> copy.partition = partition);
    }

    /** Jobs that have this as their unique key, order key or debounce key. */
    public JobFilter withKey(String key) {
        checkText("key", key);
        return with(copy -> copy.key = key);
    }

    /** See {@link JobOptions#withTag}. */
    public JobFilter withTag(String tag) {
        checkText("tag", tag);
        return with(copy -> copy.tag = tag);
    }

    /** The members of a {@linkplain JobQueue#enqueueGroup group}, without its follow-up. */
    public JobFilter withGroup(long id) {
        return with(copy -> copy.group = id);
    }

    /** The jobs of a {@link BulkAction} of up to 20,000 jobs, as long as that is kept. A larger one does not remember its jobs. */
    public JobFilter withBulkAction(long id) {
        return with(copy -> copy.bulkAction = id);
    }

    /** Jobs that are due, or that wait for a later time. It makes no difference whether something else holds them back. */
    public JobFilter withDue(boolean due) {
        return with(copy -> copy.due = due);
    }

    /** Jobs that got their present status at this time or later. For a {@code FAILED} job, that is when it failed. */
    public JobFilter withChangedSince(Instant time) {
        Instant since = storable(time);
        return with(copy -> copy.changedSince = since);
    }

    /** Jobs that got their present status before this time. */
    public JobFilter withChangedBefore(Instant time) {
        Instant before = storable(time);
        return with(copy -> copy.changedBefore = before);
    }

    /** Jobs whose latest error contains this text of up to 200 characters, in any letter case. */
    public JobFilter withErrorContaining(String text) {
        checkText("error text", text);
        return with(copy -> copy.errorText = text);
    }

    /** Only these jobs, and so none if there are no ids. */
    public JobFilter withIds(Collection<Long> ids) {
        if (ids == null || ids.stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("The ids to search for are null, or one of them is");
        }
        List<Long> sorted = ids.stream().sorted().distinct().toList();
        return with(copy -> copy.ids = sorted);
    }

    public Optional<String> queue() {
        return Optional.ofNullable(values.queue);
    }

    public Optional<JobStatus> status() {
        return Optional.ofNullable(values.status);
    }

    public Optional<String> partition() {
        return Optional.ofNullable(values.partition);
    }

    public Optional<String> key() {
        return Optional.ofNullable(values.key);
    }

    public Optional<String> tag() {
        return Optional.ofNullable(values.tag);
    }

    public Optional<Long> group() {
        return Optional.ofNullable(values.group);
    }

    public Optional<Long> bulkAction() {
        return Optional.ofNullable(values.bulkAction);
    }

    public Optional<Boolean> due() {
        return Optional.ofNullable(values.due);
    }

    public Optional<Instant> changedSince() {
        return Optional.ofNullable(values.changedSince);
    }

    public Optional<Instant> changedBefore() {
        return Optional.ofNullable(values.changedBefore);
    }

    public Optional<String> errorText() {
        return Optional.ofNullable(values.errorText);
    }

    /** In rising order. */
    public Optional<List<Long>> ids() {
        return Optional.ofNullable(values.ids);
    }

    /** Its conditions in words. */
    @Override
    public String toString() {
        String conditions = Stream.of(
                        queue().map("queue "::concat),
                        status().map(status -> "status " + status),
                        partition().map("partition "::concat),
                        key().map("key "::concat),
                        tag().map("tag "::concat),
                        group().map(id -> "group " + id),
                        bulkAction().map(id -> "of bulk action " + id),
                        due().map(due -> due ? "due" : "not due"),
                        changedSince().map(time -> "changed since " + time),
                        changedBefore().map(time -> "changed before " + time),
                        errorText().map("error containing "::concat),
                        ids().map(ids -> ids.size() + " chosen by id"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
        return conditions.isEmpty() ? "all jobs" : conditions;
    }

    private JobFilter with(Consumer<Values> change) {
        return new JobFilter(values.copyWith(change));
    }

    private static void checkText(String name, @Nullable String text) {
        if (text == null || text.isEmpty() || text.length() > LONGEST_TEXT || text.contains("\0")) {
            throw new IllegalArgumentException(
                    "The %s to search for must have 1 to %d characters, and no NUL".formatted(name, LONGEST_TEXT));
        }
    }

    /** No job has a time outside these years, and not every database takes one. */
    private static Instant storable(@Nullable Instant time) {
        if (time == null) {
            throw new IllegalArgumentException("The time to search for is null");
        }
        return Collections.max(List.of(Collections.min(List.of(time, LATEST)), Instant.EPOCH));
    }

    private static final class Values extends OptionValues<Values> {
        @Nullable
        String queue;

        @Nullable
        JobStatus status;

        @Nullable
        String partition;

        @Nullable
        String key;

        @Nullable
        String tag;

        @Nullable
        Long group;

        @Nullable
        Long bulkAction;

        @Nullable
        Boolean due;

        @Nullable
        Instant changedSince;

        @Nullable
        Instant changedBefore;

        @Nullable
        String errorText;

        @Nullable
        List<Long> ids;
    }
}
