package dev.rowcall.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocExamplesTest {
    private static final String CLASS = """
            import dev.rowcall.*;
            import java.time.*;
            import java.util.*;

            class Examples {
                record Order(long id, String customer, boolean paid) {}

                JobQueue jobs;
                JobAdmin admin;
                record Hold() {}
                record Payment() {}
                record Receipt(String code, String label) {}
                interface Stock { Hold reserve(Order order); void release(Hold hold); void flag(Order order); }
                interface Bank { String capture(Payment payment, String key); void refund(Payment payment); void notify(Order order, String key); }
                Stock stock;
                Bank bank;
                %s
            }
            """;

    @ParameterizedTest
    @ValueSource(strings = {"flow-control.md", "admin.md", "workflows.md"})
    void everySectionHasAnExampleThatCompiles(String page, @TempDir Path directory) throws IOException {
        List<String> sections =
                List.of(Files.readString(Path.of("../docs", page)).split("\n## "));
        assertThat(sections.subList(1, sections.size())).isNotEmpty().allMatch(section -> section.contains("```java"));
        String members = Pattern.compile("(?s)```java(.*?)```")
                .matcher(String.join("", sections))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        Path source = Files.writeString(directory.resolve("Examples.java"), CLASS.formatted(members));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", "target/classes", source.toString());

        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }
}
