package dev.rowcall.store;

import dev.rowcall.engine.port.Hint;
import dev.rowcall.engine.port.HintChannel;
import dev.rowcall.task.Scheduler;
import java.util.List;
import java.util.function.Function;

/** Makes the hint channel of each schema on one server. They share what threads and connections they need. */
@FunctionalInterface
public interface HintChannels {

    /** The function says where claims find the jobs with some ids. It runs in a task of this scheduler. */
    HintChannel of(Database database, Scheduler scheduler, Function<List<Long>, List<Hint>> places);

    static HintChannels none(String reason) {
        return (database, scheduler, places) -> HintChannel.none(reason);
    }
}
