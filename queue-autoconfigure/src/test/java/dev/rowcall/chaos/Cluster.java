package dev.rowcall.chaos;

import static dev.rowcall.testsupport.Eventually.upTo;

import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.TcpProxy;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.TransactionStatus;

/** The nodes of a chaos run, each behind a proxy of its own, and the faults that can strike them. */
final class Cluster implements AutoCloseable {

    static final int NODES = 3;
    static final Duration LEASE = Duration.ofSeconds(4);

    private static final Duration STANDSTILL = Duration.ofMinutes(1);

    private final DatabaseServer server;
    private final TestDatabase database;
    private final Path journals;
    private final Class<?> program;
    private final List<TcpProxy> networks;
    private final List<String> settings;
    private final ChildJvm[] nodes = new ChildJvm[NODES];

    Cluster(DatabaseServer server, TestDatabase database, Path journals, Class<?> program, String... settings) {
        this.settings = List.of(settings);
        this.program = program;
        this.server = server;
        this.database = database;
        this.journals = journals;
        this.networks = Stream.generate(() -> new TcpProxy(database.address()))
                .limit(NODES)
                .toList();
        IntStream.range(0, NODES).forEach(this::start);
        IntStream.range(0, NODES).forEach(this::awaitReady);
    }

    /** Strikes so many times, with each kind of fault in turn, and each time while the producer runs once. */
    List<Fault> strikeWhile(Runnable producer, int count, Random random) throws IOException, InterruptedException {
        List<Fault> faults = new ArrayList<>();
        List<Fault.Kind> deck = new ArrayList<>();
        while (faults.size() < count) {
            if (deck.isEmpty()) {
                deck.addAll(List.of(Fault.Kind.values()));
                Collections.shuffle(deck, random);
            }
            // Most faults outlast the lease, and some end just before it does.
            Duration length = LEASE.multipliedBy(80 + random.nextInt(80)).dividedBy(100);
            CompletableFuture<Void> producing = CompletableFuture.runAsync(producer);
            Thread.sleep(500 + random.nextInt(1_000));
            faults.add(strike(deck.remove(0), random.nextInt(NODES), length));
            producing.join();
        }
        return faults;
    }

    /** Waits as long as the backlog moves, since a limited queue falls behind during the faults. What is left is for the checker to report. */
    void awaitDrained(Runnable meanwhile) throws InterruptedException {
        long open = -1;
        long movedAt = System.nanoTime();
        while (open != 0 && System.nanoTime() - movedAt < STANDSTILL.toNanos()) {
            Thread.sleep(500);
            meanwhile.run();
            long before = open;
            open = database.number("select count(*) from rowcall_job where status in ('WAITING', 'READY', 'PROCESSING')"
                    + " or status = 'FAILED' and queue = 'ordered'");
            movedAt = open == before ? movedAt : System.nanoTime();
        }
    }

    /** For a producer, which the faults strike too. It stays on the caller's thread, which may name a tenant. */
    static void untilCommitted(App app, Consumer<TransactionStatus> work) {
        upTo(Duration.ofMinutes(3))
                .pollInSameThread()
                .ignoreExceptionsMatching(
                        error -> error instanceof DataAccessException || error instanceof TransactionException)
                .until(() -> {
                    app.transactions().executeWithoutResult(work);
                    return true;
                });
    }

    /** Returns when the fault is over. A node that it took down may still be starting. */
    private Fault strike(Fault.Kind kind, int node, Duration length) throws IOException, InterruptedException {
        awaitReady(node);
        long start = System.currentTimeMillis();
        switch (kind) {
            case KILL -> nodes[node].kill();
            case RESTART -> {
                nodes[node].terminate();
                nodes[node].awaitExit();
            }
            case FREEZE -> {
                nodes[node].freeze();
                Thread.sleep(length.toMillis());
                nodes[node].thaw();
            }
            case DATABASE_CRASH -> {
                // A node that is starting needs its database.
                IntStream.range(0, NODES).forEach(this::awaitReady);
                start = System.currentTimeMillis();
                server.kill();
                Thread.sleep(length.toMillis() / 2);
                server.restart();
            }
            case CUT -> networks.get(node).cut();
            case SWALLOW -> {
                networks.get(node).swallow();
                Thread.sleep(length.toMillis());
                networks.get(node).cut();
            }
        }
        Fault fault = new Fault(kind, node, start, System.currentTimeMillis());
        if (kind == Fault.Kind.KILL || kind == Fault.Kind.RESTART) {
            start(node);
        }
        return fault;
    }

    @Override
    public void close() throws IOException {
        Stream.of(nodes).forEach(ChildJvm::kill);
        for (TcpProxy network : networks) {
            network.close();
        }
    }

    private void start(int node) {
        nodes[node] = new ChildJvm(
                program,
                Stream.concat(
                                settings.stream(),
                                Stream.of(
                                        "spring.datasource.url="
                                                + networks.get(node).url(database),
                                        "spring.datasource.hikari.connection-timeout=1000",
                                        App.PATIENT_START,
                                        "chaos.journal=" + journals.resolve(Integer.toString(node)),
                                        "rowcall.lease=" + LEASE,
                                        "rowcall.statement-timeout=" + LEASE,
                                        "rowcall.defaults.initial-backoff=50ms",
                                        "rowcall.defaults.max-backoff=1s",
                                        // Here an innocent long job can be hit many times in a row.
                                        "rowcall.defaults.max-recoveries=100"))
                        .toList());
    }

    private void awaitReady(int node) {
        nodes[node].awaitOutput(LeanApplication.READY);
    }
}
