package dev.rowcall.console;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.rowcall.inspect.Aged;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriUtils;

/** Renders the console's templates, past the application's view resolvers and message converters. */
public final class Views {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Mustache.Compiler COMPILER = Mustache.compiler()
            .defaultValue("")
            .emptyStringIsFalse(true)
            .withLoader(name -> new StringReader(file(name + ".html")))
            .withFormatter(Views::format)
            .withCollector(new DefaultCollector() {
                @Override
                public Iterator<?> toIterator(Object value) {
                    return value instanceof Optional<?> optional
                            ? optional.stream().iterator()
                            : super.toIterator(value);
                }
            });

    private static final Pattern ADDRESS =
            Pattern.compile("(?<![^\\s@:<>(),;])[^\\s@:<>(),;]++@[^\\s@:<>(),;.]++\\.[^\\s@:<>(),;]+");

    /** Keys, partitions and a relay's words can all have an address, so none passes the one place where text is written. */
    private static final Mustache.Compiler WITHOUT_ADDRESSES =
            COMPILER.withFormatter(value -> withoutAddresses(format(value)));

    private final Map<List<?>, Template> templates = new ConcurrentHashMap<>();

    Views() {}

    String render(String page, Map<String, ?> model, ConsoleAccess.Right right) {
        Mustache.Compiler compiler = right == ConsoleAccess.Right.ACT ? COMPILER : WITHOUT_ADDRESSES;
        return templates
                .computeIfAbsent(
                        List.of(page, right),
                        key -> compiler.compile(file("top.html") + file(page + ".html") + file("bottom.html")))
                .execute(model);
    }

    /** A page with no menu. */
    String renderAlone(String page, Map<String, ?> model) {
        return templates
                .computeIfAbsent(List.of(page), key -> COMPILER.compile(file(page + ".html")))
                .execute(model);
    }

    static String withoutAddresses(String text) {
        return ADDRESS.matcher(text).replaceAll("(address)");
    }

    static ServerResponse respond(ServerResponse.BodyBuilder response, String type, String text) {
        return response.build((request, raw) -> {
            write(raw, type, text);
            return null;
        });
    }

    static void write(HttpServletResponse response, String type, String text) throws IOException {
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setContentType(type + ";charset=UTF-8");
        response.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
    }

    /** For a part of a link. */
    static String encode(String text) {
        return UriUtils.encode(text, StandardCharsets.UTF_8);
    }

    static String file(String name) {
        try {
            // As one path, since a jar cannot follow a name that begins with "..".
            return new ClassPathResource("dev/rowcall/console/" + name, Views.class.getClassLoader())
                    .getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** With a plus sign if counting stopped at the cap. */
    public static String count(long count, long cap) {
        return String.format(Locale.ROOT, "%,d%s", count, count >= cap ? "+" : "");
    }

    static String count(long count) {
        return count(count, Long.MAX_VALUE);
    }

    /** How old some figures are, once that is worth saying. */
    static Optional<Duration> ifOld(Optional<? extends Aged<?>> figures) {
        return figures.map(aged -> aged.age()).filter(age -> age.toSeconds() >= 4);
    }

    static String format(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(Views::format).orElse("");
        }
        if (value instanceof Duration time) {
            if (time.toSeconds() == 0) {
                return time.toMillis() + " ms";
            }
            if (time.toHours() > 0) {
                return time.toDays() > 0
                        ? time.toDays() + " d " + time.toHoursPart() + " h"
                        : time.toHours() + " h " + time.toMinutesPart() + " min";
            }
            return (time.toMinutes() > 0 ? time.toMinutes() + " min " : "") + time.toSecondsPart() + " s";
        }
        return value instanceof Instant time ? TIME.format(time) : value.toString();
    }
}
