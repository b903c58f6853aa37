package dev.rowcall.sample;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/** Lets a form that is sent twice, as by a double click, make one thing. Each page has a token for that. */
@ControllerAdvice
class OncePerForm {
    private static final int REMEMBERED = 1_000;

    /** Returns the id of what it has made. */
    interface Making {
        long make() throws IOException;
    }

    private final Map<String, AtomicLong> made = new LinkedHashMap<>();

    @ModelAttribute("once")
    String newToken() {
        return UUID.randomUUID().toString();
    }

    /** A repeat waits for the first, and gets its id. After a failure it tries anew. */
    long make(@Nullable String token, Making work) throws IOException {
        AtomicLong id = token == null ? new AtomicLong() : placeOf(token);
        synchronized (id) {
            if (id.get() == 0) {
                id.set(work.make());
            }
            return id.get();
        }
    }

    private synchronized AtomicLong placeOf(String token) {
        if (made.size() >= REMEMBERED) {
            made.remove(made.keySet().iterator().next());
        }
        return made.computeIfAbsent(token, first -> new AtomicLong());
    }
}
