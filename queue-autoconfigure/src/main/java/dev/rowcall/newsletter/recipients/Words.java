package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.content.FieldNames;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a cell says about a subscription, in the spellings of common newsletter tools, shops and CRMs. */
final class Words {
    private static final Pattern ACCENT = Pattern.compile("\\p{M}");
    private static final Pattern NUMBER = Pattern.compile("([01])[.,]0+");
    private static final Pattern DATE =
            Pattern.compile("(?!0000)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}"
                    + "|(\\d\\d?[-. ]+\\p{L}{3,9}|\\p{L}{3,9}\\.? \\d\\d?)[-., ]+\\d{4})([T, ]+\\d.*)?");

    private static final Set<String> TRUE =
            set("true t yes y 1 x on ja j wahr oui vrai si sim verdadero vero waar ✓ ✔ ☑ ✅ √");
    private static final Set<String> FALSE = set("false f no n 0 off nein falsch non faux nao falso nee onwaar");
    private static final Set<String> NOTHING = set("null none na nan nil - -- – — [] \\n");

    private static final Set<String> SUBSCRIBED = set(
            "subscribed subscribe optin optedin singleoptin confirmedoptin doubleoptin marketingcontact"
                    + " abonniert angemeldet abonne abonnee inscrit inscrite suscrito suscrita iscritto iscritta inscrito ingeschreven geabonneerd");
    private static final Set<String> WELL = set("active aktiv actif activo ativo alta attivo actief enabled");
    private static final Set<String> AGREED = set(
            "ok confirmed granted given accepted agreed allowed consented express explicit implied subscriber regular premium bestatigt");

    private static final Pattern GONE = Pattern.compile(
            "unsub(scribed?)?|unsubscribed(by|on|at|via|from).*|(non|not|never)subscribed|(not|never)optedin|opt(ed)?out|(hard)?bounced?|cleaned|b(lo|la)cklisted|suppressed|complained|spamcomplaint"
                    + "|unconfirmed|unactivated|unreachable|undeliverable|nonmarketingcontact|donot(e?mail|contact)|abgemeldet|abbestellt|ausgetragen"
                    + "|desabonnee?|desinscrite?|dadodebaja|desuscrit[oa]|disiscritt[oa]|descadastrado|afgemeld|uitgeschreven");
    private static final Set<String> UNWELL = set("inactive inaktiv inactif inactivo baja disabled blocked");

    private static final Set<String> OF_ORDERS = set(
            "paid unpaid refunded shipped delivered fulfilled unfulfilled processing trialing trial pastdue free monthly yearly annual");

    private static final Pattern BETWEEN_CHANNELS = Pattern.compile("[,;/|+&]| (and|und|et|y|or) ");
    private static final Set<String> EMAIL = set("email emails courriel correoelectronico epost");
    private static final Set<String> OTHER_CHANNELS = set(
            "mail directmail post postal letter brief courrier sms text whatsapp push phone telephone telefon telefono call fax");

    private Words() {}

    /** Whether the cell is a list of ways to reach someone, with e-mail among them. */
    static boolean listsEmail(String cell) {
        return lists(cell, EMAIL);
    }

    static boolean listsAnotherChannel(String cell) {
        return lists(cell, OTHER_CHANNELS);
    }

    /** Letters and digits in lower case and without accents. A cell of nothing but symbols stays as it is. */
    static String of(String cell) {
        Matcher number = NUMBER.matcher(cell);
        if (number.matches()) {
            return number.group(1);
        }
        String word = FieldNames.normalize(
                cell.chars().allMatch(character -> character < 128)
                        ? cell
                        : Normalizer.normalize(cell, Normalizer.Form.NFD));
        // Stripped, -1 would be a yes, and a database dump's null a no.
        return word.isEmpty() || cell.startsWith("-") || cell.startsWith("\\")
                ? ACCENT.matcher(cell).replaceAll("").toLowerCase(Locale.ROOT)
                : word;
    }

    /** For a column about consent, in which a date says when it was given. */
    static boolean isYes(String cell) {
        String word = of(cell);
        return TRUE.contains(word)
                || SUBSCRIBED.contains(word)
                || WELL.contains(word)
                || AGREED.contains(word)
                || DATE.matcher(cell).matches();
    }

    static boolean isBlank(String word) {
        return word.isEmpty() || NOTHING.contains(word) || word.startsWith("00000000");
    }

    static boolean isNo(String word) {
        return FALSE.contains(word);
    }

    static boolean isBoolean(String word) {
        return TRUE.contains(word) || FALSE.contains(word);
    }

    static boolean speaksOfSubscribing(String word) {
        return isSubscribed(word) || isGone(word);
    }

    static boolean isSubscribed(String word) {
        return SUBSCRIBED.contains(word);
    }

    static boolean isGone(String word) {
        return GONE.matcher(word).matches();
    }

    /** Such a word is about a subscription only under a heading that may be. */
    static boolean speaksOfStanding(String word) {
        return WELL.contains(word) || UNWELL.contains(word);
    }

    static boolean speaksOfOrders(String word) {
        return OF_ORDERS.contains(word);
    }

    private static boolean lists(String cell, Set<String> channels) {
        return BETWEEN_CHANNELS.splitAsStream(cell).map(Words::of).anyMatch(channels::contains);
    }

    private static Set<String> set(String words) {
        return Set.of(words.split(" "));
    }
}
