package dev.rowcall.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A program that was written against a release still finds all that it may use, and the release's scripts have not changed. */
@Tag("slow")
class ApiTest {

    @Test
    void typesPropertiesScriptsMetersAndRoutesAreStillThere() throws IOException {
        Set<String> today = Set.copyOf(Build.TODAY.surface());

        assertThat(Release.all()).isNotEmpty().allSatisfy(release -> {
            assertThat(release.surface())
                    .extracting(line -> line.split(" ")[0])
                    .contains("type", "member", "property", "script", "meter", "endpoint", "filter", "route");
            assertThat(release.surface())
                    .filteredOn(line -> !today.contains(line)
                            && !today.contains(line.replaceFirst(" needs only \\[.*", " needs only []")))
                    .as("gone since %s", release)
                    .isEmpty();
        });
    }
}
