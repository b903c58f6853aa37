package dev.rowcall.release;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.harness.Product;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes a release's fixture, by running that release. {@code .ci/record-release} builds it, and starts this. */
class Recording {

    static final String TIME = "time ";

    private final Build build = Build.in(Path.of(System.getProperty("release.libraries")));
    private final Release release;

    Recording() throws IOException {
        release = Release.all()
                .filter(each -> each.commit().equals(System.getProperty("release")))
                .findFirst()
                .orElseThrow();
        Files.createDirectories(release.file(""));
    }

    @Test
    void surface() throws IOException {
        Files.write(release.file("surface.txt"), build.surface());
    }

    @ParameterizedTest
    @EnumSource
    void data(Product product) throws IOException, SQLException {
        assumeTrue(release.runsOn(product));
        try (TestDatabase database = product.newDatabase()) {
            List<String> view = new ArrayList<>(build.fill(database, release));
            view.add(0, TIME + Instant.now());
            Files.write(release.file(product, ".txt"), view);
            try (Connection connection = database.begin()) {
                Files.writeString(
                        release.file(product, ".sql"),
                        String.join(";\n", new Dump(product, connection).statements()) + ";\n");
            }
        }
    }
}
