package dev.rowcall;

import java.util.List;
import java.util.Optional;

/** Some of the jobs that a search finds. */
public interface JobPage {

    List<JobSummary> jobs();

    /** What {@link JobAdmin#search(JobFilter, String, int)} takes to go on. Only this being empty says that there are no more. */
    Optional<String> next();
}
