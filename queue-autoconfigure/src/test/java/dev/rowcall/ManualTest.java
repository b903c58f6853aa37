package dev.rowcall;

import static dev.rowcall.harness.Manual.matches;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.rowcall.harness.Manual;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's examples compile, its links lead somewhere, and the messages that it quotes exist. */
class ManualTest {

    /** An example that begins with a package is a file. A page's other examples are members of this class. */
    private static final String BEAN = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.rowcall.*;
            import dev.rowcall.newsletter.*;
            import dev.rowcall.testing.*;
            import java.io.InputStream;
            import java.math.BigDecimal;
            import java.time.*;
            import java.util.*;
            import javax.sql.DataSource;
            import org.junit.jupiter.api.Test;
            import org.springframework.beans.factory.annotation.Autowired;
            import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
            import org.springframework.context.annotation.Import;
            import org.springframework.context.event.EventListener;
            import org.springframework.stereotype.Component;
            import org.springframework.transaction.annotation.Transactional;

            class Page%d {
                record Order(long id, String customer, boolean paid) {}
                record Hold() {}
                class CardDeclined extends RuntimeException {}
                record Payment(String card) {}
                record Receipt(String code, String label) {}
                interface Stock { Hold reserve(Order order); void release(Hold hold); void flag(Order order); }
                interface Bank {
                    String capture(Payment payment, String key); void refund(Payment payment); void notify(Order order, String key); boolean isBusy();
                }
                interface Tenant { static String current() { return ""; } static AutoCloseable enter(String name) { return null; } }
                interface MailApi { void send(String... parts); }
                interface Checkout { void place(long id); }
                interface Invoices { void render(Order order); }
                JobQueue jobs;
                JobAdmin admin;
                TestJobQueue queue;
                Stock stock;
                Bank bank;
                MailApi mailApi;
                Invoices invoices;
                %s
            }
            """;

    @Test
    void everyJavaExampleCompiles(@TempDir Path directory) throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path page : pages()) {
            Map<Boolean, List<String>> examples = Manual.javaExamples(page)
                    .collect(Collectors.partitioningBy(example -> example.startsWith("package ")));
            sources.addAll(examples.get(true));
            sources.add(BEAN.formatted(sources.size(), String.join("", examples.get(false))));
        }
        Manual.compile(sources, directory);
        assertThat(directory.resolve("shop/InvoicesTest.class")).exists();
    }

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        for (Path page : pages()) {
            matches("]\\(((?!https?:)[^)]+)\\)", contentOf(page.toFile())).forEach(link -> {
                String[] parts = link.split("#");
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(target).as("%s in %s", link, page).exists();
                if (parts.length > 1) {
                    assertThat(matches("(?m)^#+ (.*)", contentOf(target.toFile()))
                                    .map(heading -> heading.toLowerCase(Locale.ROOT)
                                            .replaceAll("[^\\w -]", "")
                                            .replace(' ', '-')))
                            .as("%s in %s", link, page)
                            .contains(parts[1]);
                }
            });
        }
    }

    @Test
    void theMessagesThatTroubleshootingQuotesAreInTheLibrary() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            String library = files.filter(Files::isRegularFile)
                    .map(file -> contentOf(file.toFile()))
                    .collect(Collectors.joining());
            String byMessage = contentOf(new File("../docs/troubleshooting.md")).split("## By message")[1];

            assertThat(matches("(?m)^\\| `(.*?)`", byMessage)).isNotEmpty().allMatch(library::contains);
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Stream.concat(Files.list(Path.of("..")), Files.list(Path.of("../docs")))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }
}
