package dev.rowcall.newsletter.recipients;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a column is about, as far as its heading says. One word can turn a heading's sense round, so it counts as positive only
 * if all of its words are known.
 */
enum ColumnTopic {
    CONSENT,
    /** When consent was given. It counts only where no other column says whether. */
    CONSENT_TIME,
    /** It speaks of consent, but a yes in it may mean either. */
    UNCLEAR_CONSENT,
    OPT_OUT,
    /** A paid plan. */
    PLAN,
    OTHER,
    /** Some standing of the person, which the values may show to be the subscription. */
    STATUS,
    /** Either the newsletter or a paid plan. */
    SUBSCRIPTION,
    UNKNOWN;

    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}'’]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private static final Pattern MAIL = words("e? ?mails?|mailings?|newsletters?|courriel|correo|campaigns");
    private static final Pattern EMAIL = words("e ?mails?|courriel|all");
    private static final Pattern OTHER_CHANNEL =
            words("sms|text|whats ?app|phone|mobile|calls?|fax|push|postal|post|cookies?|terms|tracking|photos?");
    private static final Pattern PAID = words("paid|plan|tier|stripe|complimentary|active subscription");
    private static final Pattern BUSINESS =
            words("orders?|payments?|billing|invoice|shipping|fulfil+ment|financial|tax|deal|lifecycle"
                    + "|marital|employment|bestell\\w*|zahlung\\w*|commande|pedido");
    private static final Pattern PERSON = words("account|membership|lead");
    private static final Pattern NEVER_AN_ANSWER = words("url|link|token|soft|rate");
    private static final Pattern DETAIL = words("source|ip|id|campaign|title|level|version|name|language|frequency"
            + "|opened|clicked|delivered|sent|count|last|first");
    private static final Pattern PLAIN = words(
            "tags?|labels?|notes?|comments?|groups?|company|organi[sz]ation|street|city|town|zip|country|birthday|uuid|created|updated");
    private static final Pattern TIME = words("time|timestamp|date|datum|at|on|since|am|le");
    private static final Pattern BOTH_WAYS = words("in (or )?out");
    private static final Pattern STANDING = words("\\w*status|statut|estado|stato|state|subscriber( type)?");

    /** These say "no mail" by themselves. */
    private static final Pattern LEAVING = words(
            "unsub\\w*|opt(ed)? ?out|do ?not ?(bulk ?)?(e? ?mail|contact|send|market)|dnc|abgemeldet"
                    + "|abmeld\\w*|abbestellt|\\w*widerspruch|werbesperre|desabonn\\w*|desinscri\\w*|baja|disiscri\\w*|afgemeld|afmeld\\w*|uitgeschreven");

    /** These do unless the heading is about something else. */
    private static final Pattern BARRED =
            words("(hard ?)?bounce[ds]?|clean(ed)?|blocked|b(lo|la)ck ?list(ed)?|suppress\\w*|complain\\w*|spam"
                    + "|disabled|deactivated|deleted|revoked|withdrawn");

    /** These do in a heading about mail or consent. */
    private static final Pattern NEGATION =
            words("^no|not|non|never|dont|without|stop\\w*|exclu\\w*|remov\\w*|cancel\\w*|declin\\w*|refus\\w*"
                    + "|reject\\w*|denied|keine?|nicht|gekundigt|ausgetragen|pas");

    private static final Pattern AGREEMENT = words("consent\\w*|\\w*einwilligung|zustimmung|toestemming|consenso");
    private static final Pattern SUBSCRIBING = words(
            "subscribed?|opt(ed)? ?in|newsletters?|marketing|mailing ?list|gdpr|e?mailable"
                    + "|abonniert|angemeldet|werbung|abonnee?|inscrite?|suscrit[oa]|publicidad|iscritt[oa]|nieuwsbrief|nyhetsbrev");

    /** These are about consent beside a word for mail, or alone. */
    private static final Pattern WISH =
            words("can|may|allow(ed)?|receives?|send|ok|wants?|me|accepts?|agreed?|permissions?|confirmed");

    /** Words that leave a positive heading positive. What follows a preposition only says to what. */
    private static final Pattern HARMLESS = words(
            "(to|for|of|about|at|on|by|via|during|zum|a|au) .*|keep|up|is|has|i|the|our|and|\\d+|e|double|single|buyer|customer|contact"
                    + "|user|billing|subscriber|subscription|promotional|weekly|monthly|news|given|granted|signed|sign ?up|flag|value|yes|no|y|n"
                    + "|enabled|active|erlaubt|acepta");

    static ColumnTopic of(String heading) {
        return of(heading, false);
    }

    /** If the cells say only yes and no, they are no times and no addresses, whatever words the heading has. */
    static ColumnTopic of(String heading, boolean yesOrNo) {
        String text = Stream.of(WORD_BREAK.split(heading))
                .map(Words::of)
                .collect(Collectors.joining(" "))
                .strip();
        boolean aboutMail = has(text, MAIL);
        boolean aboutConsent = has(text, SUBSCRIBING) || has(text, AGREEMENT);
        if (has(text, NEVER_AN_ANSWER) || (has(text, OTHER_CHANNEL) && !aboutMail && !text.contains("all "))) {
            return OTHER;
        }
        if (has(text, BOTH_WAYS)) {
            return STATUS;
        }
        if (has(text, LEAVING) || ((aboutMail || aboutConsent) && isNegative(text))) {
            return OPT_OUT;
        }
        return has(text, DETAIL)
                ? OTHER
                : withNoNegation(text, aboutConsent || (aboutMail && has(text, WISH)), yesOrNo);
    }

    private static ColumnTopic withNoNegation(String text, boolean aboutConsent, boolean yesOrNo) {
        if (has(text, PAID) && !has(text, MAIL)) {
            return PLAN;
        }
        boolean allKnown = hasOnlyKnownWords(text) && !isAboutAnotherChannel(text);
        if (aboutConsent || (allKnown && isPermission(text, yesOrNo))) {
            // Tools leave the time of an opt-in blank for everyone who was imported.
            if (has(text, TIME) && !yesOrNo) {
                return has(text, AGREEMENT) && allKnown ? CONSENT_TIME : OTHER;
            }
            return allKnown ? CONSENT : UNCLEAR_CONSENT;
        }
        return has(text, BUSINESS) ? OTHER : withNoSense(text, yesOrNo);
    }

    /** A yes to the newsletter by post is no yes to e-mail. */
    private static boolean isAboutAnotherChannel(String text) {
        return has(text, OTHER_CHANNEL) && !has(text, EMAIL);
    }

    private static boolean hasOnlyKnownWords(String text) {
        return Stream.of(HARMLESS, SUBSCRIBING, AGREEMENT, MAIL, WISH, STANDING, TIME, OTHER_CHANNEL)
                .reduce(text, (rest, known) -> known.matcher(rest).replaceAll(""), String::concat)
                .isBlank();
    }

    private static boolean isNegative(String text) {
        return has(text, NEGATION) || has(text, BARRED);
    }

    private static boolean isPermission(String text, boolean yesOrNo) {
        return (text.matches(".*(permission|confirmed|contact$).*") && has(text, WISH)) || (yesOrNo && has(text, MAIL));
    }

    private static ColumnTopic withNoSense(String text, boolean yesOrNo) {
        if (has(text, PERSON)) {
            return UNKNOWN;
        }
        if (has(text, BARRED)) {
            return OPT_OUT;
        }
        if (text.contains("subscription") || text.contains("abonnement")) {
            return has(text, TIME) && !yesOrNo ? OTHER : has(text, MAIL) ? CONSENT : SUBSCRIPTION;
        }
        return has(text, STANDING) ? STATUS : has(text, PLAIN) ? OTHER : UNKNOWN;
    }

    private static boolean has(String text, Pattern words) {
        return words.matcher(text).find();
    }

    private static Pattern words(String choices) {
        return Pattern.compile("\\b(is|has|e?mail|newsletter)?(" + choices + ")\\b");
    }
}
