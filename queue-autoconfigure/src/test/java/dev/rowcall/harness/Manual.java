package dev.rowcall.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles the manual's examples, so that a test can run the very text that users copy. */
public final class Manual {
    private Manual() {}

    public static Stream<String> javaExamples(Path page) {
        return matches("(?s)```java\n(.*?)```", contentOf(page.toFile()));
    }

    /** Each source is a whole file. */
    public static void compile(List<String> sources, Path directory) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", directory.toString(), "-cp", System.getProperty("java.class.path")));
        for (String source : sources) {
            String name = matches("class (\\w+)", source).findFirst().orElseThrow();
            arguments.add(
                    Files.writeString(directory.resolve(name + ".java"), source).toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    /** The class of this name in the package {@code shop}, from a page in {@code docs}. */
    public static Class<?> example(String page, String name, Path directory)
            throws IOException, ClassNotFoundException {
        compile(
                javaExamples(Path.of("../docs", page))
                        .filter(source -> source.contains("class " + name))
                        .toList(),
                directory);
        return load("shop." + name, directory);
    }

    public static Class<?> load(String name, Path directory) throws IOException, ClassNotFoundException {
        return new URLClassLoader(new URL[] {directory.toUri().toURL()}, Manual.class.getClassLoader()).loadClass(name);
    }

    public static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }
}
