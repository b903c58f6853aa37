package dev.rowcall.release;

import static org.assertj.core.api.Assertions.linesOf;

import dev.rowcall.harness.Product;
import dev.rowcall.store.schema.Scripts;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.StatementCallback;

/** A released commit, and what {@code .ci/record-release} has kept of it. */
record Release(String commit, int number) {

    static final String ALL = "dev.rowcall.release.Release#all";

    /** What each release has added. */
    private static final List<List<Class<? extends Program>>> PROGRAMS = List.of(
            List.of(FirstProgram.class, NewsletterProgram.class), List.of(SecondProgram.class, WorkflowProgram.class));

    static Stream<Release> all() throws IOException {
        List<String> commits = Files.readAllLines(Path.of("../.ci/releases"));
        return commits.stream().map(commit -> new Release(commit, commits.indexOf(commit) + 1));
    }

    /** With one mode of HSQLDB. */
    boolean runsOn(Product product) {
        return product != Product.HSQLDB_LOCKS
                && (number > 1 || (product != Product.MYSQL && product != Product.MARIADB));
    }

    /** The properties of a node that has this release's programs. */
    List<String> properties() {
        return List.of(
                "spring.main.sources="
                        + PROGRAMS.stream()
                                .limit(number)
                                .flatMap(List::stream)
                                .map(Class::getName)
                                .collect(Collectors.joining(",")),
                "rowcall.defaults.initial-backoff=1h",
                "rowcall.newsletter.base-url=https://shop.example");
    }

    /** A file of its fixture. */
    Path file(String name) {
        return Path.of("src/test/resources/releases", commit, name);
    }

    Path file(Product product, String extension) {
        return file(product.name().split("_")[0].toLowerCase(Locale.ROOT) + extension);
    }

    /** Its types, properties, scripts, meters and routes. */
    List<String> surface() {
        return linesOf(file("surface.txt"));
    }

    /** Creates its tables, with the scripts that it had. {@link ApiTest} shows that they have not changed. */
    void createTables(Product product, TestDatabase database) {
        List<String> folders = switch (product) {
            case POSTGRESQL -> List.of("postgresql");
            case MYSQL, MARIADB -> List.of("mysql");
            case H2 -> List.of("h2", "standard");
            default -> List.of("standard");
        };
        surface().stream()
                .filter(line -> line.startsWith("script "))
                .map(line -> line.split(" ")[1])
                .filter(path -> path.matches(".*/(%s)/\\w+/.*".formatted(String.join("|", folders))))
                .sorted(Comparator.comparing(path -> path.replaceAll("dev/rowcall/schema/\\w+/|\\.sql", "")))
                .forEach(path -> run(database, statements(product, path)));
    }

    /** The statements of the script that follows the releases. */
    static List<String> upgrade(Product product) {
        return script(product, "3");
    }

    static List<String> script(Product product, String name) {
        String folder = product == Product.POSTGRESQL
                ? "postgresql"
                : product == Product.MYSQL || product == Product.MARIADB ? "mysql" : "standard";
        return statements(product, "dev/rowcall/schema/%s/jobs/%s.sql".formatted(folder, name));
    }

    /** On one connection, as a migration tool would. */
    static void run(TestDatabase database, List<String> statements) {
        database.jdbc().execute((StatementCallback<Void>) statement -> {
            for (String each : statements) {
                statement.execute(each);
            }
            return null;
        });
    }

    /** One of PostgreSQL's is a single transaction. */
    private static List<String> statements(Product product, String path) {
        String text = Scripts.read(new ClassPathResource(path));
        return product == Product.POSTGRESQL && !path.contains("indexes")
                ? List.of(text)
                : List.of(text.replaceAll("(?m)^\\s*--.*", "").split(";\\s*\\n"));
    }

    @Override
    public String toString() {
        return commit;
    }
}
