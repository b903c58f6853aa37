package dev.rowcall.application;

import dev.rowcall.QueueListener;

/** A listener with its payload type, for loading in a class loader of its own. */
public class Reloaded {

    public record Order(int number) {}

    @QueueListener("work")
    public void run(Order order) {}
}
