package dev.rowcall.benchmarks;

import dev.rowcall.benchmarks.node.NodeMain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.Assert;

/** Starts contenders' processes. */
final class Launcher {

    private final Path directory;
    private final List<String> jvmOptions;
    private final @Nullable String baseline;
    private final boolean graphile;

    /** The baseline is the library's jar of another build. */
    Launcher(Path directory, List<String> jvmOptions, @Nullable Path baseline)
            throws IOException, InterruptedException {
        this.baseline = baseline == null ? null : classPathWith(baseline);
        this.directory = Files.createDirectories(directory).toAbsolutePath();
        this.jvmOptions = jvmOptions;
        this.graphile = installGraphile();
    }

    Path directory() {
        return directory;
    }

    boolean canRun(Entrant entrant) {
        return (entrant != Entrant.GRAPHILE || graphile) && (entrant != Entrant.BASELINE || baseline != null);
    }

    NodeProcess launch(Entrant entrant, String url, int threads, List<String> settings) throws IOException {
        List<String> command = new ArrayList<>();
        if (entrant == Entrant.GRAPHILE) {
            command.addAll(List.of("node", directory.resolve("graphile/node.js").toString()));
        } else {
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(List.of(
                    "-Xms1g",
                    "-Xmx1g",
                    "-cp",
                    entrant == Entrant.BASELINE
                            ? Objects.requireNonNull(baseline)
                            : System.getProperty("java.class.path")));
            command.addAll(jvmOptions);
            command.addAll(settings.stream()
                    .filter(setting -> setting.startsWith("-X"))
                    .toList());
            command.addAll(List.of(NodeMain.class.getName(), entrant.name()));
        }
        command.add(Integer.toString(threads));
        command.addAll(settings);
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(
                        directory.resolve("nodes.log").toFile()));
        process.environment().put("DATABASE_URL", entrant == Entrant.GRAPHILE ? url.substring("jdbc:".length()) : url);
        return new NodeProcess(process.start());
    }

    /** The benchmark's own jar would bring in this build's library, so its classes stand in for it. */
    private static String classPathWith(Path library) throws IOException {
        Assert.isTrue(
                Files.isRegularFile(library),
                "The baseline must be a queue-autoconfigure jar, but there is no " + library);
        Path jar = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        try (Stream<Path> libraries = Files.list(jar.resolveSibling("lib"))) {
            return Stream.concat(
                            Stream.of(jar.resolveSibling("classes"), library),
                            libraries.filter(
                                    each -> !each.getFileName().toString().startsWith("queue-autoconfigure")))
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator));
        }
    }

    private boolean installGraphile() throws IOException, InterruptedException {
        Path home = Files.createDirectories(directory.resolve("graphile"));
        for (String file : List.of("package.json", "node.js")) {
            Files.write(home.resolve(file), new ClassPathResource("graphile/" + file).getContentAsByteArray());
        }
        ProcessBuilder install = new ProcessBuilder(
                        "npm", "install", "--silent", "--prefer-offline", "--no-audit", "--no-fund")
                .directory(home.toFile())
                .inheritIO();
        try {
            Assert.state(install.start().waitFor() == 0, "npm could not install Graphile Worker");
            return true;
        } catch (IOException noNpm) {
            System.out.println("Graphile Worker is skipped, because Node.js and npm are not installed.");
            return false;
        }
    }
}
