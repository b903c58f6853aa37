package dev.rowcall.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** A released commit, as {@code .ci/build-releases} has built it. */
record Release(String commit) {
    static final String ALL = "dev.rowcall.release.Release#all";

    static Stream<Release> all() throws IOException {
        return Files.readAllLines(Path.of("../.ci/releases")).stream().map(Release::new);
    }

    Path library() {
        return libraries().resolve("queue-autoconfigure-0.1.0-SNAPSHOT.jar");
    }

    /** The library's files under this folder, by their paths on the class path. */
    Map<String, byte[]> files(String folder) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        try (JarFile jar = new JarFile(library().toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && entry.getName().startsWith(folder)) {
                    files.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
                }
            }
        }
        assertThat(files).as(folder).isNotEmpty();
        return files;
    }

    /** Runs a test's class with this release in place of today's library. */
    ChildJvm run(Class<?> main, List<String> properties) {
        String classPath = Stream.concat(
                        Stream.of(libraries() + File.separator + "*"),
                        Stream.of(main, org.h2.Driver.class, org.hsqldb.Server.class)
                                .map(type -> type.getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .getPath()))
                .collect(Collectors.joining(File.pathSeparator));
        return new ChildJvm(
                main,
                Stream.concat(Stream.of("--class-path=" + classPath), properties.stream())
                        .toList());
    }

    private Path libraries() {
        Path libraries = Path.of("../target/releases", commit, "lib");
        assertThat(libraries).as("what .ci/build-releases builds").isDirectory();
        return libraries;
    }
}
