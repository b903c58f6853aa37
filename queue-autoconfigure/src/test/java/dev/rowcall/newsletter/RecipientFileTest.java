package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.testsupport.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RecipientFileTest {

    private final TestDatabase database = new TestDatabase();
    private final App app = new App(database.url());

    @AfterAll
    void close() {
        app.close();
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain.csv                  | ann@example.com=Ann Lee, bo@example.org=Bo Chan     | 0 0 0 []
            bare-addresses.txt         | ann@example.com, bo@example.org, cy@example.net     | 0 0 0 []
            excel-utf8.csv             | ann@example.com=Zoë Müller, bo@example.org=Chan; Bo | 0 0 0 []
            excel-unicode-text.txt     | ann@example.com=李安                                | 0 0 0 []
            title-rows.csv             | ann@example.com=Ann Lee                             | 0 0 0 []
            mailchimp-subscribed.csv   | ann@example.com=Ann Lee                             | 0 0 0 []
            mailchimp-unsubscribed.csv | ''                                                  | 0 0 1 []
            substack.csv               | ann@example.com                                     | 0 0 1 []
            listmonk.csv               | ann@example.com=Ann Lee                             | 0 0 1 []
            google-contacts.csv        | ann@example.com=Ann Lee                             | 0 1 0 [3]
            duplicates-and-typos.csv   | ann@example.com, cy@example.net=Cy Diaz             | 1 1 0 [3, 4]
            """)
    void commonExportsAreRead(String file, String recipients, String duplicateInvalidSuppressedLines)
            throws IOException {
        assertThat(read(fixture(file), StandardCharsets.UTF_8))
                .containsExactly(recipients, duplicateInvalidSuppressedLines);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "A B,a@example.com\n",
                "a@example.com;A B\r",
                "sep=;\nVorname;Name;E-Mail-Adresse\nA;B;a@example.com",
                "Exported by,desk@example.com\n\nEMAIL , NAME\n\u00a0a@example.com , \"A B\"\n",
                "Kontakt|Name|Ort\na@example.com|A B|Oslo",
                "email\nA B <mailto:a@example.com>",
                "Name,E-mail 1 - Value\nA B,a@example.com ::: b@example.com"
            })
    void filesAsPeopleTypeThemAreRead(String text) {
        assertThat(read(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .containsExactly("a@example.com=A B", "0 0 0 []");
    }

    @Test
    void anAddressThatMightReachAnotherMailboxIsInvalid() {
        String text =
                "miloš@example.com\na@straße.example\na@example\nA <a@example.com> B <b@example.com>\na@bücher.example";

        assertThat(read(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .containsExactly("a@bücher.example", "0 4 0 [1, 2, 3, 4]");
    }

    @Test
    void someoneWhomAnyRowMarksIsLeftOutWhereverTheOtherRowsAre() {
        String text =
                "email,status\nA@example.com,active\na@example.com,unsubscribed\nb@example.com,bounced\nb@example.com,active\nc@example.com,active";

        assertThat(read(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .containsExactly("c@example.com", "0 0 4 []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Email,Opted out of email\na@example.com,✓",
                "Email,Subscribed\na@example.com,bounced",
                "Your email,Unsubscribed,\na@example.com,yes,",
                "B,b.example.com,active\nA,a@example.com,unsubscribed"
            })
    void aMarkIsSeenHoweverItIsWritten(String text) {
        assertThat(read(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .containsExactly("", "0 0 1 []");
    }

    @Test
    void aMarkHoldsForLaterImportsIntoThatNewsletterAlone() {
        long marked = app.draft("Winter", "Hello", "email,status\na@example.com,unsubscribed");
        long other = app.draft("Spring", "Hello", "b@example.com");

        assertThat(app.newsletters()
                        .addRecipients(marked, List.of("A@example.com"))
                        .suppressed())
                .isOne();
        assertThat(app.newsletters()
                        .addRecipients(other, List.of("A@example.com"))
                        .added())
                .isOne();
    }

    @Test
    void anotherCharsetMustBeGiven() throws IOException {
        byte[] file = fixture("excel-windows-1252.csv");

        assertThat(refusal(file)).contains("Line 2 is not UTF-8", "charset");
        assertThat(read(file, Charset.forName("windows-1252"))).startsWith("ann@example.com=Zoë Müller");
    }

    @Test
    void aRefusalNamesItsCause() throws IOException {
        assertThat(refusal(fixture("unclosed-quote.csv"))).contains("quote opened on line 2 is never closed");
        assertThat(refusal(fixture("no-addresses.csv"))).contains("no address column", "'name', 'phone'");
        assertThat(refusal(new byte[0])).contains("empty");
        assertThat(refusal("Name;E-Mail\n;\n".getBytes(StandardCharsets.UTF_8))).contains("no rows");
        assertThat(refusal(new byte[] {'P', 'K', 3, 4, 0})).contains("workbook", "CSV");
        assertThat(refusal("c@example.com\na@example.com, b@example.com".getBytes(StandardCharsets.UTF_8)))
                .contains("several addresses");
        assertThat(refusal(("email\n" + "x".repeat(70_000)).getBytes(StandardCharsets.UTF_8)))
                .contains("line 2", "65536");
    }

    private String refusal(byte[] file) {
        return Assertions.catchThrowableOfType(RecipientFileException.class, () -> read(file, StandardCharsets.UTF_8))
                .getMessage();
    }

    /** The stored recipients, and the report's other counts with its problem lines. */
    private List<String> read(byte[] file, Charset charset) {
        long id = app.newsletters().create(NewsletterDraft.of("Winter", "Hello"));
        ImportReport report = app.newsletters().importRecipients(id, new ByteArrayInputStream(file), charset);
        List<String> stored = database.texts("""
                select concat_ws('=', newsletter_recipient_email, newsletter_recipient_name) from newsletter_recipient
                where newsletter_id = ? order by newsletter_recipient_id""", id);
        assertThat(stored).hasSize((int) report.added());
        return List.of(
                String.join(", ", stored),
                "%d %d %d %s"
                        .formatted(
                                report.duplicates(),
                                report.invalid(),
                                report.suppressed(),
                                report.problems().stream()
                                        .map(ImportReport.Problem::line)
                                        .toList()));
    }

    private static byte[] fixture(String name) throws IOException {
        return new ClassPathResource("recipients/" + name).getContentAsByteArray();
    }
}
