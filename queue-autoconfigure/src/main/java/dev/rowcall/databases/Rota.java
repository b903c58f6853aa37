package dev.rowcall.databases;

import dev.rowcall.job.Jobs;
import dev.rowcall.task.Task;
import dev.rowcall.task.Ticker;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Visits a server's databases one after another, at a pace that does not depend on how many they are. The next is the one
 * that has waited longest, by its {@linkplain Tenant#urgency() urgency}.
 */
final class Rota {

    private final Collection<Tenant> tenants;
    private final long spacing;
    private final long interval;
    private final Predicate<Jobs> cannotWait;
    private final Consumer<Tenant> visit;
    private final Map<Tenant, Long> visited = new WeakHashMap<>();
    private final Ticker ticker = Ticker.system();
    private final Task task;
    private long notBefore;

    /**
     * @param spacing the least time between two visits
     * @param interval the least time between two visits to one database
     * @param cannotWait true for a database to which neither applies
     */
    Rota(
            String name,
            Collection<Tenant> tenants,
            Duration spacing,
            Duration interval,
            Predicate<Jobs> cannotWait,
            Consumer<Tenant> visit) {
        this.tenants = tenants;
        this.spacing = spacing.toNanos();
        this.interval = interval.toNanos();
        this.cannotWait = cannotWait;
        this.visit = visit;
        this.task = new Task(name, this::runOnce);
    }

    Task task() {
        return task;
    }

    private Duration runOnce() {
        long now = ticker.nanos();
        Tenant next = null;
        double longest = -1;
        long pause = Math.min(interval, Duration.ofSeconds(1).toNanos());
        for (Tenant tenant : tenants) {
            Optional<Jobs> jobs = tenant.ifWorking();
            if (jobs.filter(cannotWait).isPresent()) {
                visit(tenant);
                return Duration.ZERO;
            }
            long waited = jobs.isEmpty() ? 0 : now - visited.computeIfAbsent(tenant, first -> now);
            if (waited < interval) {
                pause = Math.min(pause, interval - waited);
            } else if (waited * tenant.urgency() > longest) {
                longest = waited * tenant.urgency();
                next = tenant;
            }
        }
        if (next != null && notBefore <= now) {
            notBefore = now + spacing;
            visit(next);
        }
        return Duration.ofNanos(next == null ? pause : notBefore - ticker.nanos());
    }

    private void visit(Tenant tenant) {
        visited.put(tenant, ticker.nanos());
        visit.accept(tenant);
    }
}
