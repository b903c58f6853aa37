package dev.rowcall.console;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.servlet.function.ServerResponse;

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

    private final Map<String, Template> templates = new ConcurrentHashMap<>();

    Views() {}

    String render(String page, Map<String, ?> model) {
        return templates
                .computeIfAbsent(
                        page, name -> COMPILER.compile(file("top.html") + file(name + ".html") + file("bottom.html")))
                .execute(model);
    }

    static ServerResponse respond(ServerResponse.BodyBuilder response, String type, String text) {
        return response.header("X-Content-Type-Options", "nosniff").build((request, raw) -> {
            raw.setContentType(type + ";charset=UTF-8");
            raw.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
            return null;
        });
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

    private static String format(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(Views::format).orElse("");
        }
        if (value instanceof Duration time) {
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
