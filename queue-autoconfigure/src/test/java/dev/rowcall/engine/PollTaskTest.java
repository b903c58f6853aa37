package dev.rowcall.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.engine.port.Outcome;
import dev.rowcall.engine.port.QueueStore;
import dev.rowcall.task.SteppedScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;

class PollTaskTest {

    private static final Duration SECOND = Duration.ofSeconds(1);

    private final SteppedScheduler time = new SteppedScheduler();
    private final List<String> polls = new ArrayList<>();
    private Duration cost = Duration.ofMillis(1);

    @Test
    void aSearchThatKeepsBeingSlowRunsLessOftenAndRecentRowsAreStillFound() {
        PollTask poll = new PollTask(List.of(queue()), SECOND, hint -> {}, time.ticker());
        run(poll, 3);
        assertThat(polls).containsExactly("poll", "poll", "poll");

        cost = Duration.ofMillis(200);
        run(poll, 6);
        polls.clear();
        run(poll, 28);

        assertThat(polls).filteredOn("poll"::equals).hasSizeBetween(3, 5);
        assertThat(polls).filteredOn("pollRecent"::equals).hasSizeGreaterThan(10);
    }

    private void run(PollTask poll, int seconds) {
        for (int second = 0; second < seconds; second++) {
            time.freeze(SECOND);
            poll.runOnce();
        }
    }

    private QueueDefinition queue() {
        ProxyFactory store = new ProxyFactory(QueueStore.class, (MethodInterceptor) call -> {
            polls.add(call.getMethod().getName());
            time.freeze(call.getMethod().getName().equals("poll") ? cost : Duration.ZERO);
            return List.of();
        });
        QueueSettings settings = new QueueSettings(1, 1, 1, 1, 1, SECOND, null, List.of());
        return new QueueDefinition("work", settings, (QueueStore) store.getProxy(), false, batch -> Outcome.DONE);
    }
}
