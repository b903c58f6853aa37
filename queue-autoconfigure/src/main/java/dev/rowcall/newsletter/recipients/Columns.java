package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportOptions;
import dev.rowcall.newsletter.ImportReport;
import dev.rowcall.newsletter.RecipientFileException;
import dev.rowcall.newsletter.content.FieldNames;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A recipient file's columns, read by their headings as common exports spell them, and as the caller overrules that. */
final class Columns {
    private static final Pattern ADDRESS = Pattern.compile(
            "(primary|contact|subscriber|recipient|customer|user|work)?"
                    + "(e?mail|emails|courriel|correo(electrónico)?)1?(address(es)?|adress?e?|value|id)?|adresse(e?mail|courriel)");
    private static final Pattern NAME =
            Pattern.compile("(full|display|contact|subscriber|recipient|customer)?name|nom|nombre");
    private static final Pattern FIRST_NAME = Pattern.compile("(first|given|f|fore|vor)name|prénom");
    private static final Pattern LAST_NAME = Pattern.compile("(last|family|l|sur|nach)name|apellidos?");
    private static final int HEADINGS_SHOWN = 20;

    private final List<String> headings;
    private final List<Column> all;
    private Column address;
    private List<Column> nameParts;
    private List<Column> deciding = List.of();

    private Columns(List<String> headings, List<Column> all, int address, List<Integer> nameParts) {
        this.headings = headings;
        this.all = all;
        this.address = all.get(address);
        this.nameParts = nameParts.stream().map(all::get).toList();
        this.nameParts.forEach(part -> part.presume(ColumnRole.NAME));
        this.address.readAs(ColumnRole.ADDRESS);
    }

    static Optional<Integer> addressHeading(List<String> cells) {
        return first(cells, ADDRESS).stream().findFirst();
    }

    static Columns headed(List<String> headings, int address) {
        List<Integer> name = first(headings, NAME);
        List<Integer> given = first(headings, FIRST_NAME);
        List<Integer> family = first(headings, LAST_NAME);
        List<Integer> parts = name;
        if (name.isEmpty()) {
            parts = Stream.concat(given.stream(), family.stream()).toList();
        } else if (!given.isEmpty() && family.isEmpty()) {
            // Beside a first name alone, as in "Vorname;Name", the name may be the family name.
            parts = List.of(given.get(0), name.get(0));
        }
        Columns columns = new Columns(
                headings,
                IntStream.range(0, headings.size())
                        .mapToObj(index -> new Column(index, headings.get(index), ColumnTopic.of(headings.get(index))))
                        .toList(),
                address,
                parts);
        columns.nameParts.forEach(part -> part.readAs(ColumnRole.NAME));
        return columns;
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
        return new Columns(
                List.of(),
                IntStream.range(0, firstRow.size())
                        .mapToObj(index -> new Column(index, "", ColumnTopic.STATUS))
                        .toList(),
                address,
                name.size() == 1 ? name : List.of());
    }

    static String quoted(List<String> headings) {
        return headings.stream().limit(HEADINGS_SHOWN).map(Mailbox::quote).collect(Collectors.joining(", "));
    }

    List<ImportReport.Column> report() {
        return all.stream().map(Column::report).toList();
    }

    void overrule(ImportOptions options) {
        if (options.roles().containsValue(ColumnRole.NAME)) {
            nameParts.forEach(part -> part.readAs(ColumnRole.OTHER));
            nameParts = all;
        }
        options.roles().forEach((name, role) -> {
            Column column = called(name);
            if (role == ColumnRole.ADDRESS && address.role() == ColumnRole.ADDRESS) {
                address.readAs(ColumnRole.OTHER);
            }
            column.readAs(role);
            address = role == ColumnRole.ADDRESS ? column : address;
        });
        if (address.role() != ColumnRole.ADDRESS) {
            throw new RecipientFileException("No column is left to be the address. Give another the role ADDRESS");
        }
        options.values().forEach((name, values) -> values.forEach(called(name)::overrule));
    }

    List<Column> undecided() {
        return all.stream().filter(Column::isUndecided).toList();
    }

    /** Gives each column its role, once those that were undecided have seen all their values. Returns whether any may leave a row out. */
    boolean decide() {
        Set<ColumnTopic> topics = headings.stream().map(ColumnTopic::of).collect(Collectors.toCollection(HashSet::new));
        all.stream()
                .filter(column -> column.role() == ColumnRole.CONSENT)
                .forEach(column -> topics.add(ColumnTopic.CONSENT));
        undecided().forEach(column -> column.decide(topics));
        nameParts = nameParts.stream()
                .filter(part -> part.role() == ColumnRole.NAME)
                .toList();
        deciding = all.stream().filter(Column::mayLeaveOut).toList();
        return !deciding.isEmpty();
    }

    /** Why the file says that this person is not to be mailed. Ask once per row, since it is counted. */
    Optional<String> leaveOut(List<String> cells) {
        return deciding.stream()
                .flatMap(column -> column.leaveOut(cells).stream())
                .findFirst();
    }

    /** A row with cells past the last column may have slipped, as after a comma that lacks its quotes. */
    boolean mayHideANo(List<String> cells) {
        return cells.stream()
                .skip(all.size())
                .anyMatch(cell -> !cell.isEmpty() && (!deciding.isEmpty() || Words.isGone(Words.of(cell))));
    }

    void countNoes(List<String> cells) {
        all.forEach(column -> column.countNo(cells));
    }

    Mailbox mailbox(List<String> cells) {
        // Google Contacts puts a person's addresses of one kind in one cell.
        Mailbox typed = Mailbox.split(address.cell(cells).split(" ::: ", 2)[0]);
        String name = nameParts.stream()
                .map(part -> part.cell(cells))
                .filter(part -> !part.isEmpty())
                .reduce(Columns::join)
                .orElse("");
        return name.isEmpty() ? typed : new Mailbox(typed.address(), name);
    }

    /** Returns what reads a template's fields from a row. Throws if the file lacks one. */
    Function<List<String>, Map<String, String>> fieldReader(Map<String, String> wanted) {
        List<String> names = headings.stream().map(FieldNames::normalize).toList();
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
                .collect(Collectors.toMap(
                        field -> field, field -> all.get(names.indexOf(field)).cell(cells)));
    }

    /** The second may be the whole name already. */
    private static String join(String first, String rest) {
        boolean whole = (" " + rest.replace(',', ' ') + " ")
                .toLowerCase(Locale.ROOT)
                .contains(" " + first.toLowerCase(Locale.ROOT) + " ");
        return whole ? rest : first + " " + rest;
    }

    private Column called(String name) {
        return all.stream()
                .filter(column -> column.isCalled(name))
                .findFirst()
                .orElseThrow(() -> new RecipientFileException("The options name the column %s, but the file has only %s"
                        .formatted(
                                Mailbox.quote(name),
                                quoted(all.stream().map(Column::heading).toList()))));
    }

    private static List<Integer> first(List<String> headings, Pattern pattern) {
        return IntStream.range(0, headings.size())
                .filter(column -> pattern.matcher(FieldNames.normalize(headings.get(column)))
                        .matches())
                .limit(1)
                .boxed()
                .toList();
    }
}
