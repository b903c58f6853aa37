package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.RecipientFileException;
import dev.rowcall.newsletter.content.FieldNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows a recipient file's columns by their headings, as common exports spell them. */
final class Columns {

    private static final Pattern ADDRESS = Pattern.compile(
            "(primary|contact|subscriber|recipient|customer|user|work)?"
                    + "(e?mail|emails|courriel|correo(electrónico)?)1?(address(es)?|adress?e?|value|id)?|adresse(e?mail|courriel)");
    private static final Pattern NAME =
            Pattern.compile("(full|display|contact|subscriber|recipient|customer)?name|nom|nombre");
    private static final Pattern FIRST_NAME = Pattern.compile("(first|given|f|fore|vor)name|prénom");
    private static final Pattern LAST_NAME = Pattern.compile("(last|family|l|sur|nach)name|apellidos?");

    /** A column that marks a row by holding anything but a no. */
    private static final Pattern MARK =
            Pattern.compile("(is|has|email)?(unsub|unsubscribed?|clean|cleaned|(hard)?bounced?"
                    + "|blocked|b(lo|la)cklisted|opt(ed)?out|suppressed|complained|disabled|donot(e?mail|contact))"
                    + "(time|date|at|on|reason|(from|of).*)?");

    /** A column that marks a row by holding a no. */
    private static final Pattern CONSENT = Pattern.compile("(is)?subscribed|accepts(email)?marketing");

    private static final Pattern STATUS = Pattern.compile(".*status|state");
    private static final Pattern MARKING_STATUS = Pattern.compile("unsubscribed?|(non|not)subscribed|(hard)?bounced?"
            + "|cleaned|blocked|b(lo|la)cklisted|opt(ed)?out|suppressed|complained|disabled");
    private static final Pattern TICK = Pattern.compile("[*+√✓✔☑✅✗✘☒❌]");
    private static final int HEADINGS_SHOWN = 20;
    private static final Set<String> NO =
            Set.of("false", "f", "no", "n", "0", "00", "falsch", "nein", "faux", "non", "falso");
    private static final Set<String> NOTHING = Set.of("", "null", "none", "na", "nan");

    private final int address;
    private final List<String> headings;
    private final List<Integer> nameParts;
    private final List<Integer> marks;
    private final List<Integer> consents;
    private final List<Integer> statuses;

    private Columns(int address, List<Integer> nameParts, List<String> headings, List<Integer> statuses) {
        this.address = address;
        this.headings = headings;
        this.nameParts = nameParts;
        this.marks = matching(headings, MARK);
        this.consents = matching(headings, CONSENT);
        this.statuses = statuses;
    }

    static Optional<Integer> addressHeading(List<String> cells) {
        return matching(cells, ADDRESS).stream().findFirst();
    }

    /** Headings that name no address may be a mistyped row, so any column under them may hold a status. */
    static Columns headed(List<String> headings, int address) {
        List<Integer> name = first(headings, NAME);
        List<Integer> given = first(headings, FIRST_NAME);
        List<Integer> family = first(headings, LAST_NAME);
        List<Integer> parts = name;
        if (name.isEmpty()) {
            parts = Stream.concat(given.stream(), family.stream()).toList();
        } else if (!given.isEmpty() && family.isEmpty()) {
            // Beside a first name alone, as in "Vorname;Name", the name is the family name.
            parts = List.of(given.get(0), name.get(0));
        }
        List<Integer> statuses = addressHeading(headings).isPresent()
                ? matching(headings, STATUS)
                : IntStream.range(0, headings.size()).boxed().toList();
        return new Columns(address, parts, headings, statuses);
    }

    /** Without headings, a second column is the name, and any column may hold a status. */
    static Columns bare(List<String> firstRow, int address) {
        List<Integer> others = IntStream.range(0, firstRow.size())
                .filter(column -> column != address)
                .boxed()
                .toList();
        List<Integer> filled = others.stream()
                .filter(column -> !firstRow.get(column).isEmpty())
                .toList();
        List<Integer> name = others.size() == 1 ? others : filled;
        return new Columns(address, name.size() == 1 ? name : List.of(), List.of(), others);
    }

    Mailbox mailbox(List<String> cells) {
        // Google Contacts puts a person's addresses of one kind in one cell.
        Mailbox typed = Mailbox.split(cell(cells, address).split(" ::: ", 2)[0]);
        String name = nameParts.stream()
                .map(column -> cell(cells, column))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
        return name.isEmpty() ? typed : new Mailbox(typed.address(), name);
    }

    /** Returns what reads a template's fields from a row. Throws if the file lacks one. */
    Function<List<String>, Map<String, String>> fieldReader(Map<String, String> wanted) {
        List<String> names = headings.stream().map(Columns::word).toList();
        wanted.forEach((field, spelling) -> {
            if (!names.contains(field)) {
                throw new RecipientFileException(
                        "The newsletter uses {{%s}}, but the file has no such column. The fields are name, email and unsubscribeUrl, and %s"
                                .formatted(
                                        spelling,
                                        headings.isEmpty()
                                                ? "the file has no header"
                                                : "the columns " + quoted(headings)));
            }
        });
        return cells -> wanted.keySet().stream()
                .collect(Collectors.toMap(field -> field, field -> cell(cells, names.indexOf(field))));
    }

    static String quoted(List<String> headings) {
        return headings.stream()
                .limit(HEADINGS_SHOWN)
                .map(heading -> new Mailbox(heading, null).quoted())
                .collect(Collectors.joining(", "));
    }

    /** Whether the file says that this person has unsubscribed, has bounced or is blocked. */
    boolean isSuppressed(List<String> cells) {
        return words(cells, marks).anyMatch(word -> !NO.contains(word) && !NOTHING.contains(word))
                || marks.stream()
                        .anyMatch(column -> TICK.matcher(cell(cells, column)).find())
                || words(cells, consents)
                        .anyMatch(MARKING_STATUS.asMatchPredicate().or(NO::contains))
                || words(cells, statuses).anyMatch(MARKING_STATUS.asMatchPredicate());
    }

    private static Stream<String> words(List<String> cells, List<Integer> columns) {
        return columns.stream().map(column -> word(cell(cells, column)));
    }

    private static String cell(List<String> cells, int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    private static List<Integer> first(List<String> headings, Pattern pattern) {
        return matching(headings, pattern).stream().limit(1).toList();
    }

    private static List<Integer> matching(List<String> headings, Pattern pattern) {
        return IntStream.range(0, headings.size())
                .filter(column -> pattern.matcher(word(headings.get(column))).matches())
                .boxed()
                .toList();
    }

    private static String word(String text) {
        return FieldNames.normalize(text);
    }
}
