package dev.rowcall.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Three nodes work while producers commit and roll back and faults strike at random. The seed fixes the jobs and the
 * faults; where a fault lands in the work is up to the machine.
 */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@Tag("slow")
class ChaosTest {

    private static final long SEED = Long.getLong("chaos.seed", 1);
    private static final int JOBS = Integer.getInteger("chaos.jobs", 12_000);
    private static final int FAULTS = Integer.getInteger("chaos.faults", Fault.Kind.values().length);
    private static final Duration CALM_START = Cluster.LEASE.multipliedBy(5).dividedBy(2);

    private final Random random = new Random(SEED);
    private final List<Fault> faults = new ArrayList<>();

    @ParameterizedTest
    @MethodSource("dev.rowcall.harness.Product#standaloneForSlowTests")
    void nothingIsLostAndNothingRepeatsWithoutAFault(Product product, @TempDir Path journals) throws Exception {
        try (DatabaseServer server = product.newServer()) {
            TestDatabase database = server.newDatabase();
            database.jdbc()
                    .batchUpdate(
                            "create table produced (first int, count int, queue text, began bigint, ended bigint)",
                            "create table ledger (number int)",
                            "create table mended (job bigint)",
                            "create table follow_ups (first int, done int, started bigint)");
            Producer producer;
            try (App app = new App(
                            database.url(),
                            "rowcall.worker.enabled=false",
                            "spring.datasource.hikari.connection-timeout=500",
                            App.PATIENT_START);
                    Cluster cluster = new Cluster(server, database, journals, ChaosNode.class)) {
                producer = new Producer(app, SEED);
                run(cluster, producer);
                cluster.awaitDrained(producer::retryWhatHasFailed);
            }

            Checker checker = new Checker(journals, faults);
            List<String> violations = checker.check(database.jdbc(), producer.confirmed, producer.rolledBack);
            System.out.printf(
                    "Chaos on %s with seed %d: %d jobs committed, %d rolled back, %d transactional; faults %s; %d recoveries, %d repeated runs; violations %s%n",
                    product,
                    SEED,
                    database.number("select sum(count) from produced"),
                    producer.rolledBack.cardinality(),
                    database.number("select count(*) from ledger"),
                    faults.stream().collect(Collectors.groupingBy(Fault::kind, TreeMap::new, Collectors.counting())),
                    database.number("select sum(recoveries) from rowcall_job"),
                    checker.repeats(),
                    violations);
            assertThat(violations).as("among the faults %s", faults).isEmpty();
            assertThat(producer.confirmed.cardinality()).isGreaterThanOrEqualTo(JOBS);
        }
    }

    private void run(Cluster cluster, Producer producer) throws Exception {
        long start = System.nanoTime();
        producer.produce(1_000, Duration.ofSeconds(1));
        TimeUnit.NANOSECONDS.sleep(CALM_START.toNanos() - (System.nanoTime() - start));

        faults.addAll(cluster.strikeWhile(
                () -> producer.produce(JOBS / FAULTS + 1, Duration.ofMillis(2_500)), FAULTS, random));
    }
}
