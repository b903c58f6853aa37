package dev.rowcall.listener;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** What has been registered for the main database so far, as steps that each other database repeats. */
public final class Registrations {

    private final List<Consumer<DatabaseListeners>> steps = new CopyOnWriteArrayList<>();
    private final List<Runnable> followers = new CopyOnWriteArrayList<>();

    public void onEach(Runnable follower) {
        followers.add(follower);
    }

    void add(Consumer<DatabaseListeners> step) {
        steps.add(step);
        followers.forEach(Runnable::run);
    }

    Optional<Consumer<DatabaseListeners>> get(int place) {
        return place < steps.size() ? Optional.of(steps.get(place)) : Optional.empty();
    }
}
