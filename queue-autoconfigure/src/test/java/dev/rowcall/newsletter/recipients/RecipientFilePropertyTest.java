package dev.rowcall.newsletter.recipients;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.store.Addressee;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** However a list is saved, the same people come out of it. */
class RecipientFilePropertyTest {
    @Provide
    Arbitrary<List<String>> names() {
        return Arbitraries.strings()
                .withChars("abZé李 ,;|\t\"'\n=<>")
                .ofMaxLength(12)
                .map(name -> "N" + name + "x")
                .list()
                .ofMinSize(1)
                .ofMaxSize(20);
    }

    @Property(seed = "20261225", tries = 300)
    void theSeparatorEncodingLineEndsAndColumnOrderMakeNoDifference(
            @ForAll("names") List<String> names, @ForAll long style) {
        Random random = new Random(style);
        StringWriter text = new StringWriter();
        Charset charset =
                pick(random, List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE));
        text.write(charset != StandardCharsets.UTF_8 || random.nextBoolean() ? "\uFEFF" : "");
        CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(pick(random, List.of(',', ';', '\t', '|')))
                .lineDelimiter(pick(random, List.of(LineDelimiter.values())))
                .quoteStrategy(pick(random, List.of(QuoteStrategies.ALWAYS, QuoteStrategies.REQUIRED)))
                .autoFlush(true)
                .build(text);
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
        Collections.shuffle(order, random);
        Consumer<List<String>> row =
                cells -> csv.writeRecord(order.stream().map(cells::get).toList());
        if (random.nextBoolean()) {
            csv.writeRecord("Our readers");
        }
        row.accept(List.of(
                pick(random, List.of("Email", "E-MAIL ADDRESS", "email_address")),
                pick(random, List.of("name", "Full Name")),
                "City"));
        List<Addressee> expected = new ArrayList<>();
        for (String name : names) {
            String email = "reader" + expected.size() + "@example.com";
            row.accept(List.of(random.nextBoolean() ? email : " " + email + " ", name, "Oslo"));
            if (random.nextInt(4) == 0) {
                row.accept(List.of("", "", ""));
            }
            expected.add(new Addressee(email, name, "{\"city\":\"Oslo\"}"));
        }

        Collected stored = new Collected(new ArrayList<>());
        RecipientImport target = new RecipientImport(stored, Map.of("city", "City"));
        RecipientFile.read(
                new ByteArrayInputStream(text.toString().getBytes(charset)), ImportOptions.defaults(), target);

        assertThat(target.finish().problems()).isEmpty();
        assertThat(stored.recipients()).isEqualTo(expected);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private record Collected(List<Addressee> recipients) implements RecipientSink {
        @Override
        public Map<String, String> suppressed(List<String> addresses) {
            return Map.of();
        }

        @Override
        public Set<String> insert(List<Addressee> more) {
            recipients.addAll(more);
            return more.stream().map(Addressee::email).collect(Collectors.toSet());
        }

        @Override
        public void skip(Map<String, String> reasons) {}

        @Override
        public void withdraw(Map<String, String> reasons) {
            throw new AssertionError("No row is marked");
        }
    }
}
