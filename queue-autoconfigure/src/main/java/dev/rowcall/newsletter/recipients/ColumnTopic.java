package dev.rowcall.newsletter.recipients;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a column is about, as far as its heading says. */
enum ColumnTopic {
    CONSENT,
    /** When consent was given. It counts only where no other column says whether. */
    CONSENT_TIME,
    OPT_OUT,
    OTHER,
    /** Some standing of the person, which the values may show to be the subscription. */
    STATUS,
    /** Either the newsletter or a paid plan. */
    SUBSCRIPTION,
    UNKNOWN;

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private static final Pattern MAIL = words("e?mails?|newsletters?|courriel|correo");
    private static final Pattern ELSE = words(
            "orders?|payments?|paid|plan|tier|billing|stripe|invoice|shipping|fulfil+ment|financial|tax|account|membership"
                    + "|complimentary|active subscription|lead|deal|lifecycle|marital|employment|sms|text|whats ?app|phone|mobile|calls?|fax|push|postal|post"
                    + "|cookies?|terms|tracking|bestell\\w*|zahlung\\w*|commande|pedido");
    private static final Pattern DETAIL =
            words("source|ip|method|id|campaign|title|url|link|token|level|version|form|soft|rate");
    private static final Pattern PLAIN = words(
            "tags?|labels?|notes?|comments?|groups?|company|organi[sz]ation|street|city|town|zip|country|language|birthday|uuid|created|updated");
    private static final Pattern TIME = words("time|timestamp|date|datum|at|on|since|am|le");

    private static final Pattern NEGATIVE = words(
            "unsub\\w*|opt(ed)? ?out|do ?not ?(bulk ?)?(e? ?mail|contact|send)|no (e? ?mails?|newsletters?|marketing|consent)|(not|non) subscribed"
                    + "|(hard ?)?bounce[ds]?|clean(ed)?|blocked|b(lo|la)ck ?list(ed)?|suppress\\w*|complain\\w*|spam|disabled|deleted|revoked|withdrawn|dnc"
                    + "|abgemeldet|abmeld\\w*|abbestellt|\\w*widerspruch|keine? \\w+|desabonn\\w*|desinscri\\w*|ne pas \\w+|baja|disiscri\\w*|afgemeld|uitgeschreven");
    private static final Pattern AGREEMENT =
            words("consent\\w*|einwilligung|\\w+einwilligung|zustimmung|toestemming|consenso");
    private static final Pattern POSITIVE = words(
            "subscribed?|opt(ed)? ?in|permissions?|newsletters?|marketing|mailing ?list|confirmed|gdpr|(can|may|allow|receives?|send|ok to) (e? ?mails?|contact)|e?mailable"
                    + "|abonniert|angemeldet|abonnee?|inscrite?|suscrit[oa]|iscritt[oa]|nieuwsbrief");
    private static final Pattern BOTH_WAYS = words("in (or )?out");
    private static final Pattern STANDING = words("\\w*status|statut|estado|stato|state|subscriber( type)?");

    static ColumnTopic of(String heading) {
        String text = Stream.of(WORD_BREAK.split(heading)).map(Words::of).collect(Collectors.joining(" "));
        if (has(text, DETAIL) || (has(text, ELSE) && !(has(text, MAIL) && hasSense(text)))) {
            return OTHER;
        }
        if (has(text, BOTH_WAYS)) {
            return STATUS;
        }
        if (has(text, NEGATIVE)) {
            return OPT_OUT;
        }
        if (hasSense(text)) {
            // Tools leave the time of an opt-in blank for everyone who was imported.
            return !has(text, TIME) ? CONSENT : has(text, AGREEMENT) ? CONSENT_TIME : OTHER;
        }
        return withNoSense(text);
    }

    private static ColumnTopic withNoSense(String text) {
        if (text.contains("subscription") || text.contains("abonnement")) {
            return has(text, TIME) ? OTHER : has(text, MAIL) ? CONSENT : SUBSCRIPTION;
        }
        return has(text, STANDING) ? STATUS : has(text, PLAIN) ? OTHER : UNKNOWN;
    }

    private static boolean hasSense(String text) {
        return has(text, NEGATIVE) || has(text, POSITIVE) || has(text, AGREEMENT);
    }

    private static boolean has(String text, Pattern words) {
        return words.matcher(text).find();
    }

    private static Pattern words(String choices) {
        return Pattern.compile("\\b(is|has|e?mail)?(" + choices + ")\\b");
    }
}
