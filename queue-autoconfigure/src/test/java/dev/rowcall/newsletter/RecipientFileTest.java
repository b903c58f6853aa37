package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.entry;

import dev.rowcall.harness.App;
import dev.rowcall.testsupport.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
            ghost.csv                  | ann@example.com=Ann Lee                             | 0 0 1 []
            consent-column.csv         | ann@example.com=Ann                                 | 0 0 2 []
            keila.csv                  | ann@example.com=Ann Lee                             | 0 0 2 []
            beehiiv.csv                | ann@example.com                                     | 0 0 2 []
            order-status.csv           | ann@example.com=Ann Lee                             | 0 0 0 []
            name-and-first-name.csv    | ann@example.com=Ann Lee                             | 0 0 0 []
            typo-in-first-row.csv      | bo@example.org=Bo, cy@example.net=Cy                | 0 1 0 [1]
            shopify.csv                | ann@example.com=Ann Lee                             | 0 0 1 []
            klaviyo.csv                | ann@example.com=Ann Lee                             | 0 0 2 []
            hubspot.csv                | ann@example.com=Ann Lee                             | 0 0 2 []
            salesforce.csv             | ann@example.com=Ann Lee                             | 0 0 2 []
            mailchimp-audience.csv     | ann@example.com=Ann Lee                             | 0 0 2 []
            german-shop.csv            | ann@example.com=Ann Lee                             | 0 0 2 []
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
                "A,a@example.com,unsubscribed"
            })
    void aMarkIsSeenHoweverItIsWritten(String text) {
        assertThat(read(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .containsExactly("", "0 0 1 []");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Newsletter              | CONSENT | Yes; TRUE; 1; 1.0; x; ja; ✓; 2026-03-01 | ; no; 0; -1; maybe; ?; null; ❌
            Consent date            | CONSENT | 01.03.2026; 2026-03-01T10:00            | ; 0000-00-00
            emailOptIn              | CONSENT | true                                    | false
            Subscription            | CONSENT | yes                                     | no
            Status                  | CONSENT | Active; subscribed                      | ; pending; on hold
            Stand                   | CONSENT | angemeldet                              | Abgemeldet; offen
            Segment                 | CONSENT | Opted in                                | Opted-out
            Unsubscribed at         | OPT_OUT | ; NULL; -; 0000-00-00 00:00:00          | 2026-03-01; yesterday
            Opt out                 | OPT_OUT | ; no; FALSE; 0; 0.0                     | yes; 1; x; *; perhaps
            Désabonné               | OPT_OUT | non                                     | oui
            DoNotEmail              | OPT_OUT | false                                   | true
            Status                  | OPT_OUT | ;                                       | bounced
            Do not allow Emails | OPT_OUT | No | Yes
            Don't send newsletter | OPT_OUT | ; no | yes
            No longer subscribed | OPT_OUT | false | true
            Newsletter gekündigt | OPT_OUT | ; | 2026-03-01; ja
            Newsletterabmeldung | OPT_OUT | nein | ja
            Campaign opt out | OPT_OUT | no | yes
            Email Suppressions | OPT_OUT | [] | [{reason: bounce}]
            is_excluded_from_campaigns | OPT_OUT | false | true
            billing_marketing_consent | CONSENT | yes; 5 Jan 2026 | no; 2025-03-01 unsubscribed
            Subscribed to the weekly digest | CONSENT | yes | no
            Email me about news and offers | CONSENT | yes | no
            Account status | OPT_OUT | ; | Unsubscribed by admin
            Newsletter audience | CONSENT | subscribed | unsubscribed; yes
            Opt-in at checkout | CONSENT | Yes | No
            Keep me up to date by email | CONSENT | Yes | No;
            Mailing | CONSENT | Yes | No
            Mailing country | OTHER | NO; SE |
            Marketing permissions | CONSENT | Email; Direct Mail/E-mail | Direct Mail;
            Sallitut kanavat | CONSENT | Email; SMS + Email | Direct Mail; SMS
            Marketing emails opened | OTHER | 5; 0 |
            Newsletter flavour | UNREAD | sweet; sour |
            Attendance confirmed | UNREAD | yes; no |
            Prioridad | UNREAD | Alta; Baja |
            No. | UNREAD | 1; 2 |
            Order Status            | OTHER   | blocked; unsubscribed; cancelled        |
            Plan                    | OTHER   | inactive; free                          |
            SMS consent             | OTHER   | no; UNSUBSCRIBED                        |
            Unsubscribe link        | OTHER   | https://example.com/u/1                 |
            OPTIN_TIME              | OTHER   | ; 2026-03-01                            |
            Subscription status     | UNREAD  | active; trialing; past_due; canceled    |
            Status                  | UNREAD  | gold; silver; pending                   |
            VIP                     | UNREAD  | true; false; inactive                   |
            """)
    void aColumnIsReadByItsHeadingAndThenItsValues(String heading, ColumnRole role, String mailed, String leftOut) {
        List<String> kept = List.of(mailed.split(";", -1));
        List<String> values = Stream.concat(
                        kept.stream(), leftOut == null ? Stream.of() : Stream.of(leftOut.split(";", -1)))
                .toList();
        String file = IntStream.range(0, values.size())
                .mapToObj(row -> row + "@example.com," + values.get(row))
                .collect(Collectors.joining("\n", "Email," + heading + "\n", ""));

        ImportReport report = report(file, ImportOptions.defaults());

        assertThat(report.columns()).extracting(ImportReport.Column::role).containsExactly(ColumnRole.ADDRESS, role);
        assertThat(report.leftOut())
                .extracting(ImportReport.Problem::line)
                .isEqualTo(LongStream.range(kept.size() + 2, values.size() + 2)
                        .boxed()
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Consent rescinded",
                "Newsletter lemondva",
                "Marketing veto",
                "Newsletter by post",
                "SMS newsletter"
            })
    void nobodyIsMailedByAHeadingWhoseSenseIsNotKnownUntilTheCallerSaysIt(String heading) {
        String file = "Email," + heading + "\na@example.com,yes\nb@example.com,no\nc@example.com,";

        assertThat(report(file, ImportOptions.defaults()).leftOut())
                .hasSize(3)
                .allSatisfy(row -> assertThat(row.reason()).contains(heading, "does not say whether"));
        assertThat(report(file, ImportOptions.defaults().withColumn(heading, ColumnRole.OPT_OUT))
                        .added())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Billing Email,Name,Accepts marketing\n,Guest,no\nyes@example.com,,yes\nno@example.com,Bo,no",
                "Your email,Name,Unsubscribed at\nyes@example.com\nno@example.com,Bo,2026-01-05",
                "E-post,Namn,Unsubscribed\nn/a,Cy,no\nyes@example.com,,no\nno@example.com,Bo,yes",
                "Email,Name,Company,Unsubscribed at\nyes@example.com,,,\nno@example.com,Chan, Bo,,2026-01-05",
                "yes@example.com\nno@example.com,unsubscribed"
            })
    void anOddRowHidesNobodysNo(String file) {
        assertThat(read(file.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8))
                .first()
                .isEqualTo("yes@example.com");
    }

    @Test
    void besideAPlanASubscriptionsStatusIsThatOfThePlan() {
        assertThat(report(
                                "Email,Plan,Subscription Status\na@example.com,pro,active\nb@example.com,pro,canceled",
                                ImportOptions.defaults())
                        .added())
                .isEqualTo(2);
    }

    @Test
    void anyOtherColumnOfYesAndNoIsReportedWithItsCountOfNo() {
        String file =
                "Email,Uutiskirje,SMS consent,Country,Consent\na@example.com,no,No,NO,yes\nb@example.com,no,Yes,SE,yes\nc@example.com,no,,,no";

        assertThat(report(file, ImportOptions.defaults()).columns())
                .extracting(ImportReport.Column::addedWithNo)
                .containsExactly(0L, 2L, 1L, 0L, 0L);
    }

    @Test
    void theLastRowOfALargeFileCanShowWhatAColumnIsAbout() {
        String file = IntStream.range(0, 20_000)
                .mapToObj(row -> row + "@example.com," + (row == 0 ? "lead" : "yes"))
                .collect(Collectors.joining("\n", "Email,Kind\n", "\nlast@example.com,unsubscribed"));

        ImportReport report = report(file, ImportOptions.defaults());

        assertThat(report.added()).isEqualTo(19_999);
        assertThat(report.columns().get(1).leftOutByValue())
                .containsExactly(entry("lead", 1L), entry("unsubscribed", 1L));
    }

    @Test
    void eachRowThatIsLeftOutHasItsLineAndReason() {
        app.bean(Suppressions.class).add("listed@example.com", SuppressionReason.BOUNCED);

        ImportReport report = report(
                "Email,Consent\nd@example.com,yes\nlisted@example.com,yes\nnobody,yes\nD@example.com,",
                ImportOptions.defaults());

        assertThat(report.leftOut())
                .extracting(row -> row.line() + " " + row.reason())
                .containsExactly(
                        "2 'd@example.com' is marked as not to be mailed in another row, or in an earlier file",
                        "3 'listed@example.com' is on the suppression list as BOUNCED",
                        "4 'nobody' is not an email address",
                        "5 'D@example.com' is left out, because the column 'Consent' is blank, which is not a yes");
        assertThat(report.problems()).hasSize(1);
    }

    @Test
    void theCallerCanOverruleAnyColumnAndValue() {
        String file =
                "Email,Private,Called,Status,VIP\na@example.com,x@example.com,Ann,pending,yes\nb@example.com,y@example.com,Bo,active,no";
        ImportOptions defaults = ImportOptions.defaults();

        assertThat(report(file, defaults).added()).isOne();
        assertThat(report(file, defaults.withColumn("status", ColumnRole.OTHER)).added())
                .isEqualTo(2);
        assertThat(report(file, defaults.withValue("Status", "PENDING", true)).added())
                .isEqualTo(2);
        assertThat(report(file, defaults.withValue("#5", "no", false)).added()).isZero();
        assertThat(report(file, defaults.withColumn("VIP", ColumnRole.CONSENT)).added())
                .isZero();
        report(file, defaults.withColumn("Private", ColumnRole.ADDRESS).withColumn("Called", ColumnRole.NAME));
        assertThat(app.newsletters().findAddress("y@example.com").get(0).name()).contains("Bo");
        assertThatExceptionOfType(RecipientFileException.class)
                .isThrownBy(() -> report(file, defaults.withColumn("State", ColumnRole.OTHER)))
                .withMessageContainingAll("'State'", "'Status'");
    }

    @Test
    void aMarkOutlastsTheAddressesTimeOnTheSuppressionList() {
        Suppressions list = app.bean(Suppressions.class);
        list.add("both@example.com", SuppressionReason.BOUNCED);
        long id = app.draft("Winter", "Hello", "email,status\nboth@example.com,unsubscribed");

        list.remove("both@example.com");

        assertThat(app.newsletters()
                        .addRecipients(id, List.of("both@example.com"))
                        .suppressed())
                .isOne();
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

    private ImportReport report(String file, ImportOptions options) {
        long id = app.newsletters().create(NewsletterDraft.of("Winter", "Hello"));
        return app.newsletters()
                .importRecipients(id, new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)), options);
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
                where newsletter_id = ? and newsletter_recipient_status = 'NOT_SENT' order by newsletter_recipient_id""", id);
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
