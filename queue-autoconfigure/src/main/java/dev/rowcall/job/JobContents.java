package dev.rowcall.job;

import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.store.JobTable;
import dev.rowcall.payload.Json;
import dev.rowcall.payload.Payloads;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** Makes the engine's {@link Content} of a claimed job, which reads the job's JSON when a worker asks for it. */
public final class JobContents {

    private final Payloads payloads;
    private final Instant uniqueKeysSince;
    private final Features features;

    /** The steps of a job that is older than this time may have been tried already, with keys that have only its id. */
    public JobContents(Payloads payloads, Instant uniqueKeysSince, Features features) {
        this.features = features;
        this.uniqueKeysSince = uniqueKeysSince;
        this.payloads = payloads;
    }

    /** The features are asked once which of the claim's jobs must wait, when the first of those with a unique key is about to start. */
    public Function<JobTable.ClaimedJob, Content> ofOneClaim(String queue) {
        List<JobTable.ClaimedJob> withKeys = new ArrayList<>();
        SingletonSupplier<Map<Long, Duration>> heldBack = SingletonSupplier.of(() -> features.all()
                .flatMap(feature -> feature.holdBack(queue, withKeys).entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        return job -> {
            if (job.uniqueKey() != null) {
                withKeys.add(job);
            }
            return new JobContent(queue, job, job.uniqueKey() == null ? Map::of : heldBack::obtain);
        };
    }

    private final class JobContent implements Content {
        private final String queue;
        private final JobTable.ClaimedJob job;
        private final Supplier<Map<Long, Duration>> heldBack;
        private @Nullable String payload;

        JobContent(String queue, JobTable.ClaimedJob job, Supplier<Map<Long, Duration>> heldBack) {
            this.queue = queue;
            this.heldBack = heldBack;
            this.job = job;
        }

        @Override
        public Map<String, String> headers() {
            return payloads.readHeaders(job.headers());
        }

        @Override
        public Set<String> tags() {
            return payloads.readTags(job.headers());
        }

        @Override
        public Map<String, String> trace() {
            return payloads.readHeaders(job.trace());
        }

        @Override
        public String headersAsStored() {
            return Objects.toString(job.headers(), "");
        }

        @Override
        public @Nullable Duration expiry() {
            return job.expiryMillis() == null ? null : Duration.ofMillis(job.expiryMillis());
        }

        @Override
        public Stage stage() {
            return job.stage();
        }

        @Override
        public Optional<Duration> deferral() {
            try {
                return Optional.ofNullable(heldBack.get().get(job.id()))
                        .or(() -> payloads.codec().whileDown(queue));
            } catch (RuntimeException outage) {
                throw new NotAttemptedException(outage);
            }
        }

        @Override
        public void load() {
            payload = json();
        }

        @Override
        public Object payload(Type type) {
            return type == Json.class ? new Json(payloads.codec().decode(json())) : payloads.read(json(), type);
        }

        /** Another database, or one that was restored, gives the same id to another job, but not in the same microsecond. */
        @Override
        public String idempotencyKey() {
            Instant time = job.enqueuedAt();
            return job.id() + "-"
                    + Long.toString(time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000, Character.MAX_RADIX);
        }

        @Override
        public String keyOfSteps() {
            return job.enqueuedAt().isBefore(uniqueKeysSince) ? Long.toString(job.id()) : idempotencyKey();
        }

        @Override
        public Optional<Duration> retryWithin() {
            return Optional.ofNullable(job.uniqueKey())
                    .flatMap(key -> features.all()
                            .flatMap(feature -> feature.retryWithin(key).stream())
                            .findFirst());
        }

        @Override
        public @Nullable LinkedJob linked() {
            return job.linked();
        }

        private String json() {
            return payload != null ? payload : job.payload().get();
        }
    }
}
