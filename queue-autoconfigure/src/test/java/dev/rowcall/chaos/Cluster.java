package dev.rowcall.chaos;

import dev.rowcall.harness.App;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.TcpProxy;
import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.DatabaseServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The nodes of a chaos run, each behind a proxy of its own, and the faults that can strike them. */
final class Cluster implements AutoCloseable {

    static final int NODES = 3;
    static final Duration LEASE = Duration.ofSeconds(4);

    private final DatabaseServer server;
    private final TestDatabase database;
    private final Path journals;
    private final List<TcpProxy> networks;
    private final ChildJvm[] nodes = new ChildJvm[NODES];

    Cluster(DatabaseServer server, TestDatabase database, Path journals) {
        this.server = server;
        this.database = database;
        this.journals = journals;
        this.networks = Stream.generate(() -> new TcpProxy(database.address()))
                .limit(NODES)
                .toList();
        IntStream.range(0, NODES).forEach(this::start);
        IntStream.range(0, NODES).forEach(this::awaitReady);
    }

    /** Returns when the fault is over. A node that it took down may still be starting. */
    Fault strike(Fault.Kind kind, int node, Duration length) throws IOException, InterruptedException {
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
                ChaosNode.class,
                List.of(
                        "spring.datasource.url=" + networks.get(node).url(database),
                        "spring.datasource.hikari.connection-timeout=1000",
                        App.PATIENT_START,
                        "chaos.journal=" + journals.resolve(Integer.toString(node)),
                        "rowcall.lease=" + LEASE,
                        "rowcall.statement-timeout=" + LEASE,
                        "rowcall.defaults.initial-backoff=50ms",
                        "rowcall.defaults.max-backoff=1s",
                        // Here an innocent long job can be hit many times in a row.
                        "rowcall.defaults.max-recoveries=100"));
    }

    private void awaitReady(int node) {
        nodes[node].awaitOutput(LeanApplication.READY);
    }
}
