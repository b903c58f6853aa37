package dev.rowcall.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.ChildJvm;
import dev.rowcall.testsupport.TestDatabase;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Rowcall that test classes can run on, in child processes.
 *
 * @param options for the JVM
 */
record Build(List<String> options) {

    static final Build TODAY = new Build(List.of());

    /** The one whose jars are in this folder. */
    static Build in(Path libraries) {
        Stream<String> ofTheTests = Stream.of(
                        Launcher.class,
                        org.h2.Driver.class,
                        org.hsqldb.Server.class,
                        com.mysql.cj.jdbc.Driver.class,
                        org.mariadb.jdbc.Driver.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath());
        return new Build(List.of("--class-path="
                + Stream.concat(Stream.of(libraries + File.separator + "*"), ofTheTests)
                        .collect(Collectors.joining(File.pathSeparator))));
    }

    /** What {@link Surface} prints. */
    List<String> surface() {
        try (TestDatabase database = new TestDatabase();
                ChildJvm node = run(
                        Surface.class,
                        database,
                        List.of(
                                "spring.main.web-application-type=servlet",
                                "server.address=127.0.0.1",
                                "server.port=0",
                                "rowcall.console.enabled=true",
                                "management.endpoints.web.exposure.include=rowcall",
                                "management.endpoint.rowcall.access=unrestricted"))) {
            return printed(node, Surface.PREFIX);
        }
    }

    /** Has the release's programs fill the database. Returns the {@link View} of it, after a link from one of the mails. */
    List<String> fill(TestDatabase database, Release release) {
        List<String> lines = new ArrayList<>();
        try (ChildJvm node = run(Launcher.class, database, release.properties(), "program.filling=true")) {
            lines.add(node.awaitOutput("(?s)(" + NewsletterProgram.LINK + "\\S+).*" + Program.FILLED)
                    .group(1));
        }
        try (ChildJvm node = run(Launcher.class, database, release.properties(), "rowcall.worker.enabled=false")) {
            lines.addAll(printed(node, Launcher.VIEW));
        }
        return lines;
    }

    private ChildJvm run(Class<?> main, TestDatabase database, List<String> properties, String... more) {
        List<String> always =
                List.of("-Dfile.encoding=UTF-8", "spring.datasource.url=" + database.url(), "rowcall.node=released");
        return new ChildJvm(
                main,
                Stream.of(options, always, properties, List.of(more))
                        .flatMap(List::stream)
                        .toList());
    }

    private static List<String> printed(ChildJvm node, String prefix) {
        assertThat(node.awaitExit()).as(node.output()).isZero();
        return node.output()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
