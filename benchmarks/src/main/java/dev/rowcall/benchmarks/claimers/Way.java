package dev.rowcall.benchmarks.claimers;

import java.util.function.Function;

/** A way to claim. */
public enum Way {
    SKIP_LOCKED("SKIP LOCKED (Rowcall)", seat -> seat.store()::claim),
    OPTIMISTIC("Optimistic update", OptimisticWay::new),
    SERIALIZABLE_ROW("SERIALIZABLE, one row", SerializableRowWay::new),
    SERIALIZABLE_UPDATE("SERIALIZABLE update with an offset", SerializableUpdateWay::new),
    ADVISORY_LOCK("Advisory lock", AdvisoryLockWay::new),
    RANDOM_NOWAIT("Random order with NOWAIT", RandomNowaitWay::new),
    XOR_SPLIT("Ids split by XOR", XorSplitWay::new),
    SEQUENCE("A separate sequence", SequenceWay::new);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<Seat, Claiming> factory;

    Way(String title, Function<Seat, Claiming> factory) {
        this.title = title;
        this.factory = factory;
    }

    public String title() {
        return title;
    }

    Claiming at(Seat seat) {
        return factory.apply(seat);
    }
}
