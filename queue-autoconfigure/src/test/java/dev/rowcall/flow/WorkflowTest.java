package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.StepInfo;
import dev.rowcall.Workflow;
import dev.rowcall.WorkflowHandler;
import dev.rowcall.testsupport.Eventually;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The base of the tests of workflows, which run on all three nodes. */
abstract class WorkflowTest extends FlowTest {

    static final Duration LONG = Eventually.PATIENCE;
    static final Duration DAY = Duration.ofDays(1);

    final Queue<String> done = new ConcurrentLinkedQueue<>();

    void define(WorkflowHandler<Integer> workflow) {
        define(ListenerOptions.defaults().withMaxAttempts(3), workflow);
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

    void awaitWaitingFor(long id, String name) {
        eventually(
                () -> assertThat(app.job(id).waitingFor().map(StepInfo::name)).contains(name));
    }

    String resultOf(long id) {
        return jobs.awaitResult(id, String.class, LONG).orElseThrow();
    }

    String errorOf(long id) {
        return app.awaitJob(id, JobStatus.FAILED).lastError().orElseThrow();
    }
}
