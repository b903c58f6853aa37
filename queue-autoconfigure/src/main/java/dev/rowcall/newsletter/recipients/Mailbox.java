package dev.rowcall.newsletter.recipients;

import java.net.IDN;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An address as it was typed, with its owner's name if that is known. */
public record Mailbox(String address, @Nullable String name) {

    private static final int MAX_ADDRESS = 254;
    private static final int MAX_QUOTED = 80;
    private static final String MAILTO = "mailto:";
    private static final String ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
    private static final String LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?";
    private static final Pattern LOCAL_PART = Pattern.compile(ATOM + "(?:\\." + ATOM + ")*");
    private static final Pattern DOMAIN = Pattern.compile(LABEL + "(?:\\." + LABEL + ")*");

    /** Splits {@code Name <address>}, or takes a bare address. It checks nothing. */
    public static Mailbox split(String text) {
        String typed = trim(text);
        int open = typed.lastIndexOf('<');
        String name = "";
        // With an earlier address in brackets it is a list, which must not pass as its last member.
        int earlierClose = typed.lastIndexOf('>', open);
        if (open >= 0 && typed.endsWith(">") && typed.lastIndexOf('@', earlierClose) < 0) {
            name = trim(typed.substring(0, open));
            typed = trim(typed.substring(open + 1, typed.length() - 1));
        }
        if (name.length() > 1 && name.startsWith("\"") && name.endsWith("\"")) {
            name = name.substring(1, name.length() - 1).replaceAll("\\\\(.)", "$1");
        }
        boolean link = typed.regionMatches(true, 0, MAILTO, 0, MAILTO.length());
        return new Mailbox(link ? typed.substring(MAILTO.length()) : typed, name.isEmpty() ? null : name);
    }

    /** As {@link #split}, for an address that a caller looks up. Throws if it is plainly none. */
    public static Mailbox given(@Nullable String text) {
        Mailbox mailbox = split(Objects.toString(text, ""));
        if (mailbox.address.indexOf('@') <= 0
                || mailbox.address.length() > MAX_ADDRESS
                || mailbox.address.indexOf('\0') >= 0) {
            throw mailbox.notAnAddress();
        }
        return mailbox;
    }

    /** The same for every spelling of one mailbox. */
    public String canonicalAddress() {
        try {
            return asciiAddress().toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException invalid) {
            return address.toLowerCase(Locale.ROOT);
        }
    }

    /** The address as typed, and with its domain in ASCII and in Unicode. */
    public Set<String> spellings() {
        String ascii = canonicalAddress();
        int domain = ascii.lastIndexOf('@') + 1;
        return Set.copyOf(List.of(address, ascii, ascii.substring(0, domain) + IDN.toUnicode(ascii.substring(domain))));
    }

    /** Takes off white space, also the kinds that come along from web pages and spreadsheets. */
    static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Why this cannot be a recipient; empty if it can. A domain without a dot is taken for a typing mistake. */
    Optional<String> problem() {
        try {
            String ascii = asciiAddress();
            return ascii.indexOf('.', ascii.indexOf('@')) < 0
                    ? Optional.of(quoted() + " has no dot in its domain")
                    : Optional.empty();
        } catch (IllegalArgumentException invalid) {
            return Optional.ofNullable(invalid.getMessage());
        }
    }

    /**
     * The address as SMTP carries it: as typed, but for an international domain in its ASCII form.
     *
     * @throws IllegalArgumentException if it is invalid, or might reach another mailbox than the one that was meant
     */
    public String asciiAddress() {
        int at = address.lastIndexOf('@');
        if (address.isEmpty()) {
            throw new IllegalArgumentException("The address is missing");
        }
        if (at <= 0 || address.length() > MAX_ADDRESS) {
            throw notAnAddress();
        }
        String local = address.substring(0, at);
        if (!isAscii(local)) {
            throw new IllegalArgumentException(
                    quoted() + " has a character outside ASCII before the @, which is not supported");
        }
        String domain = asciiDomain(address.substring(at + 1));
        if (!LOCAL_PART.matcher(local).matches() || !DOMAIN.matcher(domain).matches()) {
            throw notAnAddress();
        }
        return local + "@" + domain;
    }

    String quoted() {
        return quote(address);
    }

    /** A cell, fit for a message. */
    static String quote(String text) {
        String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cntrl}", " ") + "'";
    }

    private String asciiDomain(String domain) {
        if (isAscii(domain)) {
            return domain;
        }
        String ascii;
        try {
            ascii = IDN.toASCII(domain);
        } catch (IllegalArgumentException invalid) {
            throw notAnAddress();
        }
        // Java follows the rules of 2003, which turn a few letters into others, and so one domain into another.
        if (!IDN.toUnicode(ascii)
                .toLowerCase(Locale.ROOT)
                .equals(Normalizer.normalize(domain, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException(
                    quoted() + " has a domain that can be read in two ways. Give the domain in its xn-- form");
        }
        return ascii;
    }

    private IllegalArgumentException notAnAddress() {
        return new IllegalArgumentException(quoted() + " is not an email address");
    }

    private static boolean isAscii(String text) {
        return text.chars().allMatch(character -> character < 128);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character)
                || Character.isSpaceChar(character)
                || Character.getType(character) == Character.FORMAT;
    }
}
