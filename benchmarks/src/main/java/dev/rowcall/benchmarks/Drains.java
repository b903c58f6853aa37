package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.RowcallNode;
import java.util.List;
import java.util.Objects;
import org.springframework.util.Assert;

/** Workloads that work off a backlog. */
final class Drains {

    private static final int JOBS = Entrant.ROWCALL.jobs;
    private static final int LARGE = 2_000_000;

    private Drains() {}

    /** How many documents of which size, with one of nearly 1 MiB in so many. */
    enum Size {
        KB_1("1 kB", 100_000, 1_024, 0),
        KB_8("8 kB", 50_000, 8_192, 0),
        /** Many times the first claim, which is made before the clock starts. */
        KB_64("64 kB", 24_000, 65_536, 0),
        MIXED("256 bytes, and 1 MB in every 500th", 100_000, 256, 500);

        final String title;
        private final int jobs;
        private final int bytes;
        private final int largeEvery;

        Size(String title, int jobs, int bytes, int largeEvery) {
            this.title = title;
            this.jobs = jobs;
            this.bytes = bytes;
            this.largeEvery = largeEvery;
        }
    }

    static void documents(Bench bench, List<Size> sizes) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.DB_SCHEDULER, Entrant.LIMIT)) {
            bench.trial(entrant, trial -> {
                trial.addWorkers(1, Trial.THREADS).ask("size", 128, 0);
                warmUp(trial, entrant, bench.jobs(entrant.warmUp / 3));
                for (Size size : sizes) {
                    drain(trial, size, bench.jobs(size.jobs / 2));
                    bench.results().add(size.name(), entrant.title, drain(trial, size, bench.jobs(size.jobs)));
                }
                trial.checkEachJobRanOnce();
            });
        }
    }

    private static double drain(Trial trial, Size size, int jobs) {
        trial.empty();
        trial.enqueueDocuments(jobs, size.bytes, size.largeEvery);
        trial.settleDatabase();
        return trial.timedDrain(1);
    }

    static void overANetwork(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.DB_SCHEDULER)) {
            bench.trial(entrant, trial -> {
                trial.delayNetwork();
                trial.addWorkers(1, Trial.THREADS);
                warmUp(trial, entrant, entrant.warmUp);
                bench.results().add("far-drain", entrant.title, trial.drain(entrant.isRowcall() ? JOBS : JOBS / 4, 0));
                trial.checkEachJobRanOnce();
            });
        }
    }

    static void oneNode(Bench bench, List<Entrant> entrants) throws Exception {
        for (Entrant entrant : entrants) {
            bench.trial(entrant, trial -> {
                trial.addWorkers(1, Trial.THREADS);
                warmUp(trial, entrant, bench.server().scaled(entrant.warmUp));
                bench.results()
                        .add(
                                "drain",
                                entrant.title,
                                trial.drain(
                                        entrant.isRowcall()
                                                ? bench.server().scaled(entrant.jobs)
                                                : bench.jobs(entrant.jobs),
                                        0));
                trial.checkEachJobRanOnce();
            });
        }
    }

    /** Then, with the claims at their largest, slow jobs follow at once. Three nodes of 20 threads need 5 s for them. */
    static void threeNodes(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            trial.addWorkers(3, Trial.THREADS);
            // Each JVM compiles for itself, and sees a third of the jobs.
            warmUp(trial, Entrant.ROWCALL, 3 * Entrant.ROWCALL.warmUp);
            bench.results().add("nodes", "Rowcall", trial.drain(JOBS, 0));
            trial.jdbc().execute("truncate rowcall_job");
            trial.enqueue(JOBS, 0);
            trial.settleDatabase();
            bench.results().add("nodes", "One node", trial.timedDrain(1));

            trial.start();
            trial.enqueue(JOBS / 4, 0);
            trial.awaitFinished();
            long start = System.nanoTime();
            trial.enqueue(300, 1_000);
            bench.results().add("hoarding", "Rowcall", (double) (trial.awaitFinished() - start) / 1e9);
            trial.checkEachJobRanOnce();
        });
    }

    static void largeTable(Bench bench, Entrant entrant) throws Exception {
        int jobs = bench.jobs(JOBS);
        bench.trial(entrant, trial -> {
            trial.addWorkers(1, Trial.THREADS);
            warmUp(trial, entrant, bench.jobs(entrant.warmUp));
            bench.results().add("small", entrant.title, trial.drain(jobs, 0));
            for (int done = jobs; done < LARGE; done += jobs) {
                trial.jdbc().update("""
                        insert into rowcall_job (queue, payload, status, attempts)
                        select queue, payload, status, attempts from rowcall_job order by id limit ?""", jobs);
            }
            bench.results().add("finished", entrant.title, trial.drain(jobs, 0));
            for (int waiting = 0; waiting < LARGE; waiting += jobs) {
                trial.enqueue(jobs, 0);
            }
            trial.settleDatabase();

            long before = trial.handled();
            trial.start();
            Trial.await(() -> trial.handled() > before, 1);
            long start = System.nanoTime();
            // Outcomes trail the handlers by less than this, so as many jobs as in the small drain are committed.
            long enough = trial.handled() + jobs + 4_000;
            Trial.await(() -> trial.handled() >= enough, 10);
            bench.results().add("large", entrant.title, Trial.perSecond(jobs, System.nanoTime() - start));
            trial.stop();

            byte[] stillWaiting = new byte[trial.number(0)];
            trial.jdbc()
                    .queryForList(
                            "select regexp_replace(replace(payload, '{\"number\":', ''), ',.*', '') from rowcall_job where status = 'READY'",
                            Integer.class)
                    .forEach(number -> stillWaiting[Objects.requireNonNull(number)]++);
            trial.checkEachJobRanOnce(stillWaiting);
        });
    }

    static void slowHandlers(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            trial.addWorkers(1, 200);
            trial.drain(10_000, 50);
            bench.results().add("slow", "Rowcall", trial.drain(40_000, 50));
            trial.checkEachJobRanOnce();
        });
    }

    static void transactional(Bench bench) throws Exception {
        for (Entrant entrant : Entrant.rowcallAnd(Entrant.DB_SCHEDULER, Entrant.LIMIT)) {
            intoALedger(bench, entrant, RowcallNode.TRANSACTIONAL, bench.jobs(60_000));
        }
    }

    static void transactionalBatches(Bench bench) throws Exception {
        intoALedger(bench, Entrant.ROWCALL, RowcallNode.TRANSACTIONAL_BATCHES, bench.jobs(JOBS));
    }

    private static void intoALedger(Bench bench, Entrant entrant, String setting, int jobs) throws Exception {
        bench.trial(entrant, trial -> {
            trial.jdbc().execute("create table ledger (number int primary key)");
            trial.addWorkers(1, Trial.THREADS, setting);
            // Beside 20 busy threads, the JIT compiler gets little time.
            int toWarmUp = 4 * jobs;
            warmUp(trial, entrant, toWarmUp);
            bench.results().add(setting, entrant.title, trial.drain(jobs, 0));
            trial.checkEachJobRanOnce();
            Integer written = trial.jdbc().queryForObject("select count(*) from ledger", Integer.class);
            Assert.state(Objects.equals(written, toWarmUp + jobs), "The ledger has " + written + " rows");
        });
    }

    /** Lets the JIT compiler do its work, and empties the table of those that keep finished jobs. */
    static void warmUp(Trial trial, Entrant entrant, int jobs) {
        // In several drains, since the end of one makes a JVM throw compiled code away.
        int drains = Math.max(jobs > 50_000 ? 2 : 1, jobs / JOBS);
        for (int drain = 0; drain < drains; drain++) {
            trial.enqueue(jobs / drains, 0);
            trial.analyze();
            trial.timedDrain(Integer.MAX_VALUE);
            trial.empty();
        }
    }
}
