package dev.rowcall.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Ports for servers that have to be told one, or that stop and start again. */
public final class Ports {

    private static final int FIRST = 16_000;
    private static final int PER_JVM = 100;

    /** They end below those that the system hands out, which any connection could take while a server is down. */
    private static final int JVMS = 160;

    private static final AtomicInteger NEXT = new AtomicInteger();
    private static final ServerSocket RESERVATION = reserve();

    private Ports() {}

    /** One that is free, and that no other JVM of the tests will choose. */
    public static int next() {
        return IntStream.range(0, PER_JVM)
                .map(tries -> RESERVATION.getLocalPort() + 1 + NEXT.getAndIncrement() % (PER_JVM - 1))
                .filter(Ports::isFree)
                .findFirst()
                .orElseThrow();
    }

    /** Whoever listens on the first port of a range has the range. */
    private static ServerSocket reserve() {
        return IntStream.range(0, JVMS)
                .mapToObj(range -> bind(FIRST + range * PER_JVM))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = bind(port)) {
            return socket != null;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static ServerSocket bind(int port) {
        try {
            return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
        } catch (IOException taken) {
            return null;
        }
    }
}
