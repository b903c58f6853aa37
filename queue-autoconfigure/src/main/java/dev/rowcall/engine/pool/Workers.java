package dev.rowcall.engine.pool;

import dev.rowcall.task.Ticker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One queue's worker slots, and the claimed batches that wait for one. A slot has a thread only while it has work.
 *
 * <p>A free slot goes to the server, and then the database, that has the fewest. So those with slow handlers, or with
 * handlers that hang on them, cannot crowd the others out.
 */
public final class Workers<B> {

    private static final class Slot<B> {
        volatile Share.@Nullable Work<B> current;
        int rotation;
    }

    final int concurrency;
    final ClaimSizer sizer;
    final ClaimTurns turns;
    private final Executor executor;
    private final Company company;
    private final List<Slot<B>> slots;
    /** Never grows, so that a slot comes back even when the heap is full. */
    private final Deque<Slot<B>> freeSlots;

    private final Map<Object, Load> servers = new WeakHashMap<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    /** Those that may have a batch waiting. It is replaced, so that workers need no lock. */
    private volatile List<Share<B>> withWork = List.of();

    /** A claim takes up to {@code batchSize} rows, and a call of the handler up to {@code batch}. */
    public Workers(int concurrency, int batchSize, int batch, Executor executor, Company company, Ticker ticker) {
        this.concurrency = concurrency;
        this.executor = executor;
        this.company = company;
        this.sizer = new ClaimSizer(concurrency, 2 * batchSize / batch);
        this.turns = new ClaimTurns(this, batchSize, company, ticker);
        this.slots = Stream.generate(Slot<B>::new).limit(concurrency).toList();
        this.freeSlots = new ArrayDeque<>(slots);
    }

    /** For a database on this server, whose batches the task runs. */
    public synchronized Share<B> join(Object server, Consumer<B> task, Runnable onTurn) {
        return new Share<>(this, servers.computeIfAbsent(server, any -> new Load()), task, onTurn);
    }

    /** In all databases. */
    public int running() {
        return (int) slots.stream().filter(slot -> slot.current != null).count();
    }

    public void reviewTurns() {
        turns.review();
    }

    int unfinished() {
        return unfinished.get();
    }

    int mostForADatabase() {
        return allOrAllButOne(company.hasSeveralDatabases());
    }

    int mostForAServer() {
        return allOrAllButOne(company.hasSeveralServers());
    }

    List<B> running(Share<B> share) {
        List<B> running = new ArrayList<>();
        for (Slot<B> slot : slots) {
            Share.Work<B> current = slot.current;
            if (current != null && current.share().equals(share)) {
                running.add(current.batch());
            }
        }
        return running;
    }

    void add(Share<B> share, List<Share.Work<B>> batches) {
        count(share, batches.size());
        try {
            enlist(share, batches);
        } catch (Error noMemory) {
            count(share, -batches.size());
            throw noMemory;
        }
        turns.served(share.claimer);
    }

    void start(int most) {
        int wanted = most;
        while (wanted > 0 && startWorker()) {
            wanted--;
        }
    }

    void finished(Share<B> share) {
        turns.batchFinished(count(share, -1));
    }

    private int allOrAllButOne(boolean others) {
        return others ? Math.max(1, concurrency - 1) : concurrency;
    }

    private int count(Share<B> share, int batches) {
        share.own.unfinished.addAndGet(batches);
        share.ofServer.unfinished.addAndGet(batches);
        return unfinished.addAndGet(batches);
    }

    private synchronized void enlist(Share<B> share, List<Share.Work<B>> batches) {
        withWork = Stream.concat(
                        withWork.stream().filter(other -> !other.equals(share) && !other.waiting.isEmpty()),
                        Stream.of(share))
                .toList();
        share.waiting.addAll(batches);
    }

    /** Among equals, the first from that place on. */
    private @Nullable Share<B> choose(int from) {
        List<Share<B>> shares = withWork;
        Share<B> chosen = null;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < shares.size(); i++) {
            Share<B> share = shares.get(Math.floorMod(from + i, shares.size()));
            int own = share.own.running.get();
            int ofServer = share.ofServer.running.get();
            long load = (long) ofServer * concurrency + own;
            if (load < least && own < mostForADatabase() && ofServer < mostForAServer() && !share.waiting.isEmpty()) {
                chosen = share;
                least = load;
            }
        }
        return chosen;
    }

    private synchronized @Nullable Slot<B> takeSlot() {
        return freeSlots.poll();
    }

    private synchronized void free(Slot<B> slot) {
        freeSlots.add(slot);
    }

    private boolean startWorker() {
        Slot<B> slot = choose(0) == null ? null : takeSlot();
        if (slot == null) {
            return false;
        }
        try {
            executor.execute(() -> work(slot));
            return true;
        } catch (RuntimeException | Error noThread) {
            free(slot);
            throw noThread;
        }
    }

    private void work(Slot<B> slot) {
        try {
            for (Share<B> next = choose(slot.rotation++); next != null; next = choose(slot.rotation++)) {
                runOne(slot, next);
            }
        } finally {
            free(slot);
            // A row added after the last look above found no free slot.
            startWorker();
        }
    }

    /** Another worker may have taken the batch, or the share's last slot, since it was chosen. */
    private void runOne(Slot<B> slot, Share<B> share) {
        int own = share.own.running.incrementAndGet();
        int ofServer = share.ofServer.running.incrementAndGet();
        Share.Work<B> work = own <= mostForADatabase() && ofServer <= mostForAServer() ? share.waiting.poll() : null;
        slot.current = work;
        try {
            if (work != null) {
                share.task.accept(work.batch());
            }
        } finally {
            slot.current = null;
            share.own.running.decrementAndGet();
            share.ofServer.running.decrementAndGet();
            if (work != null) {
                finished(share);
            }
        }
    }
}
