package dev.rowcall;

import java.util.Set;

/**
 * Carries context, such as a tenant or a user, from the code that enqueues to the handler. Every bean of this type
 * applies to every queue, in {@code @Order}, the first outermost.
 */
@FunctionalInterface
public interface JobInterceptor {

    /**
     * Wraps one attempt, on its worker thread and outside the transaction of a transactional listener. Call
     * {@code handler.proceed()} once, or not at all to complete the job without running it. An exception from here
     * fails the attempt, and so does one from the handler that is caught here. A batch is wrapped once, with the context of
     * its first job; all its jobs have the same headers, but for those that {@linkplain #headersThatMayDiffer() may differ}.
     */
    void aroundHandler(JobContext job, Invocation handler) throws Exception;

    /** Returns the options that a job is stored with, typically with a header added. Runs on the enqueuing thread. */
    default JobOptions beforeEnqueue(String queue, JobOptions options) {
        return options;
    }

    /**
     * Those of its headers that need not be equal for the jobs of one batch, such as a request's id. Never name one that
     * decides the tenant or the user, since the whole batch runs with the first job's. It is asked once.
     */
    default Set<String> headersThatMayDiffer() {
        return Set.of();
    }

    /** The remaining interceptors, and then the handler. */
    @FunctionalInterface
    interface Invocation {
        void proceed() throws Exception;
    }
}
