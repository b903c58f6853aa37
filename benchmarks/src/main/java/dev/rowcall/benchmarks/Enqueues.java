package dev.rowcall.benchmarks;

import java.util.List;
import org.springframework.util.Assert;

/** Enqueueing, beside plain INSERTs of the same JSON into the same table through the same pool. */
final class Enqueues {

    static final String RETURNING = "INSERT that returns the id";

    private static final int SINGLES = 30_000;
    private static final int WARM_UPS = 3;
    private static final int TURNS = 5;
    private static final int BULK = 200_000;

    private Enqueues() {}

    static void run(Bench bench) throws Exception {
        bench.trial(Entrant.ROWCALL, trial -> {
            NodeProcess producer = trial.addProducer();
            for (int turn = -WARM_UPS; turn < TURNS; turn++) {
                double ours = rate(trial, producer, "singles", SINGLES, 16);
                double plain = rate(trial, producer, "plain-singles", SINGLES, 16);
                double returning = rate(trial, producer, "returning-singles", SINGLES, 16);
                if (turn >= 0) {
                    bench.results().add("singles", RETURNING, returning);
                    bench.results().add("singles", "Rowcall", ours);
                    bench.results().add("singles", "Plain INSERT", plain);
                }
            }

            rate(trial, producer, "plain-bulk", BULK, 0);
            rate(trial, producer, "enqueue", BULK, 0);
            bench.results().add("bulk", "Rowcall", rate(trial, producer, "enqueue", BULK, 0));
            bench.results().add("bulk", "Plain INSERT", rate(trial, producer, "plain-bulk", BULK, 0));
        });
    }

    private static double rate(Trial trial, NodeProcess producer, String command, int count, int argument) {
        trial.jdbc().execute("truncate rowcall_job");
        long start = System.nanoTime();
        producer.ask(command, 0, count, argument);
        double rate = Trial.perSecond(count, System.nanoTime() - start);
        List<Integer> stored = trial.jdbc()
                .queryForList(
                        "select count(*) from rowcall_job union select count(distinct payload collate \"C\") from rowcall_job",
                        Integer.class);
        Assert.state(stored.equals(List.of(count)), command + " did not store each job once");
        return rate;
    }
}
