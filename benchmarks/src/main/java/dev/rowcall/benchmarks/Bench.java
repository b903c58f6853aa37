package dev.rowcall.benchmarks;

import java.util.Set;

/** What a workload needs: trials to run, and somewhere to put its figures. */
record Bench(Server server, Launcher launcher, Results results, Set<Entrant> entrants, boolean quick) {

    /** The steps of a trial. */
    interface Steps {
        void run(Trial trial) throws Exception;
    }

    /** How many jobs a workload takes that has so many in full. */
    int jobs(int full) {
        return server.scaled(quick ? full / 2 : full);
    }

    /** Runs the steps in a fresh trial, unless the entrant is left out. */
    void trial(Entrant entrant, Steps steps) throws Exception {
        if (entrants.contains(entrant) && launcher.canRun(entrant)) {
            try (Trial trial = new Trial(launcher, entrant, server.newDatabase())) {
                steps.run(trial);
            }
        }
    }
}
