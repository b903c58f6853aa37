package dev.rowcall.databases;

import dev.rowcall.engine.EngineObserver;
import dev.rowcall.engine.Observers;
import dev.rowcall.job.Databases;
import dev.rowcall.job.Jobs;
import dev.rowcall.job.RunningDatabase;
import dev.rowcall.settings.QueueNames;
import dev.rowcall.store.Location;
import dev.rowcall.store.Locator;
import dev.rowcall.store.Platform;
import dev.rowcall.store.Server;
import dev.rowcall.task.Ticker;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.util.Assert;

/** Sends each call to its database. */
public final class Router implements Databases {

    private static final String NAME_IT =
            " Call it in a transaction on that database, or name the database with in(name)";

    /**
     * What it takes from the application.
     *
     * @param dataSource the one that its repositories use, which may route by the thread
     * @param observers those that every engine tells
     */
    public record Application(Supplier<DataSource> dataSource, RunningDatabase running, Observers observers) {}

    private final Registry registry;
    private final Locator locator;
    private final Application application;
    private final Jobs main;

    public Router(Registry registry, Locator locator, Application application) {
        this.registry = registry;
        this.locator = locator;
        this.application = application;
        this.main = registry.main.jobs();
    }

    @Override
    public Jobs main() {
        return main;
    }

    @Override
    public boolean areSeveral() {
        return locator.isInUse();
    }

    @Override
    public Jobs current() {
        if (!areSeveral()) {
            return main;
        }
        Set<Location> transactions = locator.ofTransactions();
        Assert.state(
                transactions.size() <= 1,
                () ->
                        "Rowcall cannot tell which database is meant, since this thread has transactions on %s. Name it with in(name)"
                                .formatted(transactions));
        if (!transactions.isEmpty()) {
            Jobs meant = at(transactions.iterator().next());
            // An application that does not route a tenant's job gets its usual database, and must not leave the
            // tenant's work there.
            Optional<Jobs> tenant = application.running().get().filter(running -> meant.isMain() && !running.isMain());
            Assert.state(
                    tenant.isEmpty(),
                    () ->
                            "This job is of the database '%s', but its transaction is on '%s', so Rowcall did nothing. Route it by JobContext.database() in a JobInterceptor, or name the database with in(name)"
                                    .formatted(tenant.orElseThrow().name(), main.name()));
            return meant;
        }
        // A DataSource that leads to the main database may only know nothing of the thread's tenant.
        return locator.ofRouting(application.dataSource().get())
                .filter(location -> !isAt(main, location))
                .map(this::at)
                .or(application.running()::get)
                .orElseThrow(() -> new IllegalStateException(
                        "Rowcall has several databases, and cannot tell which is meant." + NAME_IT));
    }

    @Override
    public Jobs named(String name) {
        if (QueueNames.checkDatabase(name).equals(main.name())) {
            return main;
        }
        Tenant tenant = registry.tenants().get(name);
        return tenant != null
                ? await(tenant)
                : application
                        .running()
                        .get()
                        .filter(unregistered -> unregistered.name().equals(name))
                        .orElseThrow(() -> new IllegalArgumentException("No database '" + name + "' is registered"));
    }

    @Override
    public List<String> names() {
        return Stream.concat(Stream.of(main.name()), registry.tenants().keySet().stream())
                .sorted()
                .toList();
    }

    @Override
    public List<Jobs> open() {
        return Stream.concat(
                        Stream.of(main),
                        registry.tenants().values().stream().flatMap(tenant -> tenant.ifReady().stream()))
                .toList();
    }

    @Override
    public SortedMap<String, List<String>> problems() {
        SortedMap<String, List<String>> problems = new TreeMap<>();
        registry.tenants().forEach((name, tenant) -> problems.put(name, tenant.problems()));
        problems.values().removeIf(List::isEmpty);
        return problems;
    }

    @Override
    public void observe(EngineObserver observer) {
        application.observers().add(observer);
    }

    @Override
    public <T> T api(Class<T> type) {
        return new ComposedApi<>(type, this).proxy(this::current);
    }

    @Override
    public <T> T api(Class<T> type, String database) {
        return new ComposedApi<>(type, this).in(database);
    }

    private Jobs at(Location location) {
        Optional<Jobs> own = application.running().get().filter(running -> isAt(running, location));
        if (own.isPresent()) {
            return own.get();
        }
        List<Tenant> found = tenantsAt(location);
        if (found.isEmpty() && isAt(main, location)) {
            return main;
        }
        List<Tenant> all = found.isEmpty() ? afterConnecting(location) : found;
        Assert.state(
                !all.isEmpty(),
                () ->
                        "The call is for %s, which is not registered, so Rowcall did nothing. Register it with QueueDatabaseRegistry"
                                .formatted(location));
        Assert.state(
                all.size() == 1 && !isAt(main, location),
                () -> "Rowcall cannot tell which database is meant, since %s is registered twice, once as '%s'"
                        .formatted(location, all.get(0).name));
        return await(all.get(0));
    }

    /** A DataSource that has just been registered does not know yet where it leads. One that is down holds up no call for another. */
    private List<Tenant> afterConnecting(Location before) {
        List<CompletableFuture<Server>> attempts = registry.hosts().stream()
                .filter(host -> host.server().isEmpty())
                .map(host -> host.connectSoon(registry.threads))
                .toList();
        Ticker.system()
                .await(
                        () -> !tenantsAt(locator.again(before)).isEmpty()
                                || attempts.stream().allMatch(CompletableFuture::isDone),
                        main.database().timeout());
        return tenantsAt(locator.again(before));
    }

    private List<Tenant> tenantsAt(Location location) {
        return registry.hosts().stream().flatMap(host -> host.at(location)).toList();
    }

    private Jobs await(Tenant tenant) {
        return tenant.await(registry.threads, main.database().timeout());
    }

    private static boolean isAt(Jobs database, Location location) {
        Platform platform = database.database().platform();
        return location.urls().contains(platform.url()) && location.schema().equals(platform.home());
    }
}
