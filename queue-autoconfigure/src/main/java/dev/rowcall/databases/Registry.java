package dev.rowcall.databases;

import dev.rowcall.QueueDatabaseRegistry;
import dev.rowcall.job.Jobs;
import dev.rowcall.listener.Registrations;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Locator;
import dev.rowcall.store.Server;
import dev.rowcall.store.jdbc.CallerTransactions;
import dev.rowcall.store.jdbc.StartUpException;
import dev.rowcall.task.TaskGroups;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The registered databases, which work while the application runs. */
public final class Registry implements QueueDatabaseRegistry {

    private static final int STOPPING_AT_ONCE = 64;
    private static final Duration WHILE_LEAVING = Duration.ofMillis(20);

    /** What it takes from the main database. */
    public record Main(Jobs jobs, DataSource pool, Server server) {}

    final Main main;
    /** They pass on no tenant of the thread that causes them. */
    final Executor threads = work -> {
        Thread thread = new Thread(null, work, "rowcall-databases", 0, false);
        thread.setDaemon(true);
        thread.start();
    };

    private final Opener opener;
    private final Locator locator;

    private final TaskGroups tasks = new TaskGroups();
    private final NavigableMap<String, Tenant> tenants = new ConcurrentSkipListMap<>();
    private final Set<Tenant> leaving = ConcurrentHashMap.newKeySet();
    private final Map<DataSource, Host> hosts = new ConcurrentHashMap<>();
    /** By what tells their tables from all others. */
    private final Map<Object, String> owners = new ConcurrentHashMap<>();

    private boolean running;
    private boolean underTest;

    public Registry(Main main, Opener opener, Locator locator, Registrations listeners) {
        this.main = main;
        this.opener = opener;
        this.locator = locator;

        listeners.onEach(() -> tenants.values().forEach(Tenant::catchUpSoon));
        owners.put(tablesOf(main.jobs()), main.jobs().name());
    }

    @Override
    public void register(String name, DataSource dataSource) {
        Assert.isTrue(
                !main.pool().equals(CallerTransactions.target(dataSource)),
                () ->
                        "The DataSource for '%1$s' is that of the main database. To call that so, set rowcall.datasource.name=%1$s"
                                .formatted(name));
        add(name, dataSource, null);
    }

    @Override
    public void register(String name, DataSource dataSource, String schema) {
        Assert.hasText(schema, () -> "The schema of the database '" + name + "' is blank");
        add(name, dataSource, schema);
    }

    @Override
    public synchronized CompletableFuture<Void> unregister(String name) {
        Tenant tenant = tenants.remove(QueueNames.checkDatabase(name));
        Assert.notNull(tenant, () -> "No database '" + name + "' is registered");
        leaving.add(tenant);
        tenant.host.remove(tenant);
        owners.values().remove(name);
        tenant.drain();
        return CompletableFuture.runAsync(() -> leave(tenant), threads);
    }

    public synchronized void start(boolean inATest) {
        underTest = inATest;
        running = true;
        if (!main.jobs().database().isOffline()) {
            hosts.values().forEach(this::startLooking);
            tenants.values().forEach(tenant -> tenant.start(underTest));
        }
    }

    /** All share the grace, which the supplier counts down. */
    public void stop(Supplier<Duration> grace) {
        List<Tenant> all;
        synchronized (this) {
            running = false;
            all = Stream.concat(tenants.values().stream(), leaving.stream()).toList();
        }
        hosts.values().forEach(Host::stopLooking);
        // Those with jobs in hand go last, since they take the longest.
        Map<Boolean, List<Tenant>> busy = all.stream().collect(Collectors.partitioningBy(Tenant::drain));
        Queue<Tenant> left = new ConcurrentLinkedQueue<>();
        Stream.of(false, true).map(busy::get).forEach(left::addAll);
        Runnable stopSome = () ->
                Stream.generate(left::poll).takeWhile(Objects::nonNull).forEach(tenant -> tenant.stop(grace.get()));
        Stream.generate(() -> CompletableFuture.runAsync(stopSome, threads))
                .limit(Math.min(all.size(), STOPPING_AT_ONCE))
                .toList()
                .forEach(CompletableFuture::join);
        hosts.values().forEach(this::disconnect);
    }

    NavigableMap<String, Tenant> tenants() {
        return tenants;
    }

    Collection<Host> hosts() {
        return hosts.values();
    }

    private synchronized void add(String name, DataSource dataSource, @Nullable String schema) {
        QueueNames.checkDatabase(name);
        Assert.notNull(dataSource, () -> "The DataSource of the database '" + name + "' is null");
        Assert.isTrue(
                !name.equals(main.jobs().name()) && !tenants.containsKey(name),
                () -> "There is a database '" + name + "' already");
        Host host = hosts.computeIfAbsent(CallerTransactions.target(dataSource), this::newHost);
        Tenant tenant = new Tenant(name, host, schema, this::open);
        host.add(tenant);
        locator.use();
        tenants.put(name, tenant);
        if (running) {
            tenant.start(underTest);
        }
    }

    private Host newHost(DataSource pool) {
        Host host = new Host(
                pool,
                pool.equals(main.pool()) ? main.server() : null,
                tasks,
                opener,
                main.jobs().engine().settings().pollInterval());
        if (running) {
            startLooking(host);
        }
        return host;
    }

    private void startLooking(Host host) {
        if (main.jobs().engine().settings().worker()) {
            host.startLooking();
        }
    }

    private Jobs open(Tenant tenant) {
        Jobs jobs =
                opener.open(tenant.host.pool, tenant.host.connect(), tenant.ref(), tenant.schema, tenant.scheduler());
        String owner = tenant.equals(tenants.get(tenant.name)) ? owners.putIfAbsent(tablesOf(jobs), tenant.name) : null;
        if (owner != null) {
            throw new StartUpException(
                    "It has the same tables as the database '" + owner + "'.",
                    "Register each database once, with its own pool and not a routing DataSource. To rename the main one, set rowcall.datasource.name.");
        }
        jobs.results().start(tenant.scheduler());
        return jobs;
    }

    private void leave(Tenant tenant) {
        while (tenant.drain()) {
            Ticker.system().sleep(WHILE_LEAVING);
        }
        tenant.stop(main.jobs().engine().settings().shutdownGrace());
        tenant.ifReady().ifPresent(jobs -> jobs.results().stop());
        synchronized (this) {
            leaving.remove(tenant);
            Host host = tenant.host;
            if (host.isEmpty()
                    && leaving.stream().noneMatch(other -> other.host.equals(host))
                    && hosts.remove(host.pool, host)) {
                host.stopLooking();
                disconnect(host);
            }
        }
    }

    private void disconnect(Host host) {
        host.server().filter(server -> !host.pool.equals(main.pool())).ifPresent(Server::closeConnections);
    }

    /** Copies of a server give the same name, but have not installed their tables in the same moment. */
    private static Object tablesOf(Jobs jobs) {
        return List.of(
                jobs.database().platform().server(), jobs.database().schema().name(), jobs.installedAt());
    }
}
