package dev.rowcall.job.store;

import java.util.List;

/**
 * What the deletion of jobs must know of a feature's tables. The conditions are on the job {@code j}.
 *
 * @param details the tables whose rows go with their job, each with its index on {@code job_id}, as in {@code rowcall_step by id}
 * @param others the other tables that the test kit empties
 * @param mayDelete without which a job must not be deleted
 * @param mayPurge without which it is not purged either
 */
public record FeatureTables(List<String> details, List<String> others, List<String> mayDelete, List<String> mayPurge) {

    public static final FeatureTables NONE = new FeatureTables(List.of(), List.of(), List.of(), List.of());
}
