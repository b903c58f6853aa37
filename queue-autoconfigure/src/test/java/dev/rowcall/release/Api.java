package dev.rowcall.release;

import dev.rowcall.JobQueue;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.json.JsonMapper;

/** The public types, the properties and the scripts of whichever Rowcall is on the class path, as lines that a later one must still have. */
final class Api {

    private static final Pattern PUBLIC = Pattern.compile("dev\\.rowcall(\\.newsletter|\\.testing)?\\.[A-Z][^.]*");

    /** Programs implement these, so they may not gain a method that has no default. */
    private static final Pattern CALLBACK = Pattern.compile(".*(Handler|Interceptor|\\$Action)");

    private static final URL LIBRARY =
            JobQueue.class.getProtectionDomain().getCodeSource().getLocation();

    private Api() {}

    static boolean isPublic(String type) {
        return PUBLIC.matcher(type).matches();
    }

    static List<String> lines() throws IOException {
        Path location = Path.of(URI.create(LIBRARY.toString()));
        Path root = Files.isDirectory(location)
                ? location
                : FileSystems.newFileSystem(location).getPath("/");
        List<String> lines = new ArrayList<>(properties(root.resolve("META-INF/spring-configuration-metadata.json")));
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted().toList()) {
                String name = root.relativize(file).toString();
                String type = name.replace('/', '.').replaceFirst("\\.class$", "");
                if (name.endsWith(".sql")) {
                    lines.add("script " + name + " " + DigestUtils.md5DigestAsHex(Files.readAllBytes(file)));
                } else if (isPublic(type)) {
                    lines.addAll(members(ClassUtils.resolveClassName(type, null)));
                }
            }
        }
        return lines;
    }

    static String line(Member member) {
        String text = member instanceof Executable code ? code.toGenericString() : ((Field) member).toGenericString();
        return shorten("member " + text.replaceAll("\\b(public|abstract|default|final) ", ""));
    }

    private static List<String> members(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return List.of();
        }
        Stream<String> supertypes = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .map(parent -> "type " + type.getName() + " is a " + parent.getTypeName());
        Stream<String> members = Stream.of(
                        type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .<Member>flatMap(Stream::of)
                .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                .map(Api::line);
        return Stream.of(Stream.of("type " + type.toGenericString() + closedSet(type)), supertypes, members)
                .flatMap(lines -> lines.map(Api::shorten).sorted())
                .toList();
    }

    /** What a program has to name in full: in a switch, an implementation or an annotation. */
    private static String closedSet(Class<?> type) {
        if (type.isEnum()) {
            return " has only " + Arrays.toString(type.getEnumConstants());
        }
        if (!type.isAnnotation() && !CALLBACK.matcher(type.getName()).matches()) {
            return "";
        }
        return " needs only "
                + Stream.of(type.getDeclaredMethods())
                        .filter(method ->
                                Modifier.isAbstract(method.getModifiers()) && method.getDefaultValue() == null)
                        .map(Method::getName)
                        .sorted()
                        .toList();
    }

    private static List<String> properties(Path metadata) throws IOException {
        return JsonMapper.shared()
                .readTree(Files.readAllBytes(metadata))
                .get("properties")
                .valueStream()
                // The value type of a map is a class of the library's own.
                .map(property -> shorten("property " + property.get("name").asString() + " "
                        + property.get("type").asString().replaceFirst("<.*", "") + " " + property.get("defaultValue")))
                .toList();
    }

    private static String shorten(String line) {
        return line.replaceAll("\\b(dev\\.rowcall|java\\.(lang|util|time|io))\\.", "");
    }
}
