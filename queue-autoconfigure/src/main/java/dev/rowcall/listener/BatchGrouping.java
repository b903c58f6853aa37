package dev.rowcall.listener;

import dev.rowcall.JobInterceptor;
import dev.rowcall.engine.Attempt;
import dev.rowcall.engine.Handler;
import dev.rowcall.engine.port.Outcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;

/** Says which jobs of a batch listener go into one call: those with one partition and equal headers, but for those that may differ. */
final class BatchGrouping implements Handler {

    private static final Logger log = LoggerFactory.getLogger(BatchGrouping.class);

    /** So many jobs in a row, each with other headers than the last, are no longer chance. */
    private static final int WORTH_A_WARNING = 100;

    private final Handler handler;
    private final SingletonSupplier<Set<String>> mayDiffer;
    private final Set<Map<String, String>> inARow = new HashSet<>();
    private boolean warned;

    BatchGrouping(Handler handler, Supplier<List<JobInterceptor>> interceptors) {
        this.handler = handler;
        this.mayDiffer = SingletonSupplier.of(() -> interceptors.get().stream()
                .flatMap(interceptor -> interceptor.headersThatMayDiffer().stream())
                .collect(Collectors.toSet()));
    }

    @Override
    public Outcome handle(List<Attempt> batch) throws Exception {
        return handler.handle(batch);
    }

    @Override
    public Object kindOf(Attempt attempt) {
        if (attempt.content().headersAsStored().isEmpty()) {
            return List.of(Map.of(), attempt.partition());
        }
        Map<String, String> headers;
        try {
            headers = new HashMap<>(attempt.content().headers());
        } catch (RuntimeException unreadable) {
            // It runs alone, and fails where its headers are asked for.
            return attempt;
        }
        headers.keySet().removeAll(mayDiffer.obtain());
        watch(attempt, headers);
        return List.of(headers, attempt.partition());
    }

    private synchronized void watch(Attempt attempt, Map<String, String> headers) {
        if (warned || !inARow.add(headers)) {
            inARow.clear();
        } else if (inARow.size() == WORTH_A_WARNING) {
            warned = true;
            log.warn(
                    "The listener of queue {} gets its jobs one at a time, because they differ in the headers {}. If a call need not have those equal, name them in JobInterceptor.headersThatMayDiffer()",
                    attempt.queue(),
                    inARow.stream()
                            .flatMap(other -> other.keySet().stream()
                                    .filter(name -> !Objects.equals(other.get(name), headers.get(name))))
                            .collect(Collectors.toCollection(TreeSet::new)));
        }
    }
}
