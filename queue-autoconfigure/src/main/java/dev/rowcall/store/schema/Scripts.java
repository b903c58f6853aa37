package dev.rowcall.store.schema;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** One part's scripts for one database. Each records its version in its last statement. */
public final class Scripts {

    private static final Pattern RECORD = Pattern.compile("(\\d+), (\\d+)\\);\\s*\\z");

    /** @param compatibleFrom the oldest version that a node may be built for and still work with this one */
    record Version(int number, int compatibleFrom) {}

    /** Lets many schemas share what has been found on the class path. */
    public static final class Cache {
        private final Map<List<?>, Scripts> known = new ConcurrentHashMap<>();

        Scripts of(List<String> folders, SchemaPart part) {
            return known.computeIfAbsent(List.of(folders, part), key -> new Scripts(folders, part));
        }
    }

    private final List<String> folders;
    private final SchemaPart part;
    private final Version latest;
    private final List<ClassPathResource> indexes;

    /** A database's scripts begin at the version with which it was first supported. */
    private Scripts(List<String> folders, SchemaPart part) {
        this.folders = folders;
        this.part = part;
        IntPredicate exists = version -> !named(version).isEmpty();
        this.latest = versionOf(named(IntStream.rangeClosed(1, 1_000)
                .dropWhile(exists.negate())
                .takeWhile(exists)
                .max()
                .orElseThrow()));
        this.indexes = IntStream.rangeClosed(latest.compatibleFrom(), latest.number())
                .boxed()
                .flatMap(version -> named(version + "-indexes").stream())
                .toList();
    }

    public static String read(ClassPathResource script) {
        try {
            return script.getContentAsString(StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    Version latest() {
        return latest;
    }

    /** For a database with none of the part's tables: its one script for that, if it has one, and those that have come since. */
    List<ClassPathResource> fresh() {
        List<ClassPathResource> install = named("install");
        return install.isEmpty()
                ? after(0)
                : Stream.concat(install.stream(), after(versionOf(install).number()).stream())
                        .toList();
    }

    List<ClassPathResource> after(int version) {
        return IntStream.rangeClosed(version + 1, latest().number())
                .boxed()
                .flatMap(next -> named(next).stream())
                .toList();
    }

    /** Such as {@code jobs/4-indexes.sql}. A script that stops the older nodes has made all indexes before it. */
    List<ClassPathResource> indexes() {
        return indexes;
    }

    private List<ClassPathResource> named(Object name) {
        return folders.stream()
                .map(folder ->
                        new ClassPathResource("dev/rowcall/schema/%s/%s/%s.sql".formatted(folder, part.name(), name)))
                .filter(ClassPathResource::exists)
                .toList();
    }

    private static Version versionOf(List<ClassPathResource> scripts) {
        return RECORD.matcher(read(scripts.get(scripts.size() - 1)))
                .results()
                .map(found -> new Version(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
                .findFirst()
                .orElseThrow();
    }
}
