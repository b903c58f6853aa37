package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.StepInfo;
import dev.rowcall.Workflow;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.harness.SteppedTest;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The base of the tests of workflows, which run on both nodes. */
abstract class WorkflowTest extends SteppedTest {

    final Queue<String> done = new ConcurrentLinkedQueue<>();

    void define(WorkflowHandler<Integer> workflow) {
        define(DEFAULTS.withMaxAttempts(3), workflow);
    }

    void define(ListenerOptions options, WorkflowHandler<Integer> workflow) {
        nodes.forEach(node -> node.listeners().registerWorkflow(queue, Integer.class, options, workflow));
    }

    /** A step that notes its name. */
    void work(Workflow flow, String name) {
        flow.step(name, () -> done.add(name));
    }

    void undoable(Workflow flow, String name) {
        work(flow, name);
        flow.onFailure("undo-" + name, () -> done.add("undo-" + name));
    }

    void untilWaitingFor(long id, String name) {
        until(() -> assertThat(app.job(id).waitingFor().map(StepInfo::name)).contains(name));
    }

    String resultOf(long id) {
        until(id, JobStatus.DONE);
        return jobs.awaitResult(id, String.class, Duration.ZERO).orElseThrow();
    }

    String errorOf(long id) {
        return until(id, JobStatus.FAILED).lastError().orElseThrow();
    }
}
