package dev.rowcall.job;

import dev.rowcall.engine.NotAttemptedException;
import dev.rowcall.engine.port.Content;
import dev.rowcall.engine.port.LinkedJob;
import dev.rowcall.engine.port.Stage;
import dev.rowcall.job.payload.Payloads;
import dev.rowcall.store.JobTable;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the engine's {@link Content} of a claimed job, which reads the job's JSON when a worker asks for it. */
public final class JobContents {

    private final Payloads payloads;
    private final Instant uniqueKeysSince;
    private volatile Function<String, Optional<Duration>> retryLimits = key -> Optional.empty();

    /** The steps of a job that is older than this time may have been tried already, with keys that have only its id. */
    public JobContents(Payloads payloads, Instant uniqueKeysSince) {
        this.uniqueKeysSince = uniqueKeysSince;
        this.payloads = payloads;
    }

    /** Has the function say, by a failed job's unique key, how long its retry may wait at most. */
    public void limitRetries(Function<String, Optional<Duration>> limits) {
        retryLimits = limits;
    }

    public Content of(JobTable.ClaimedJob job) {
        return new JobContent(job);
    }

    private final class JobContent implements Content {
        private final JobTable.ClaimedJob job;
        private @Nullable String payload;

        JobContent(JobTable.ClaimedJob job) {
            this.job = job;
        }

        @Override
        public Map<String, String> headers() {
            return payloads.readHeaders(job.headers());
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
                return job.deferral().get();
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
            return payloads.read(json(), type);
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
            return Optional.ofNullable(job.uniqueKey()).flatMap(retryLimits);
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
