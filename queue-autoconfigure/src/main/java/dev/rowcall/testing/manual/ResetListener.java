package dev.rowcall.testing.manual;

import org.springframework.core.Ordered;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;

/** Resets the kit after each test, since tests share their application. */
public final class ResetListener implements TestExecutionListener, Ordered {

    /** Before Spring's transactions, at 4000, and so after their rollback. */
    private static final int ORDER = 3_900;

    @Override
    public void afterTestMethod(TestContext test) {
        if (test.hasApplicationContext()) {
            test.getApplicationContext().getBeanProvider(ManualJobQueue.class).ifAvailable(ManualJobQueue::reset);
        }
    }

    @Override
    public int getOrder() {
        return ORDER;
    }
}
