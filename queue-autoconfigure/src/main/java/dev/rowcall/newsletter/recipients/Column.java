package dev.rowcall.newsletter.recipients;

import dev.rowcall.newsletter.ColumnRole;
import dev.rowcall.newsletter.ImportReport;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One column of a recipient file: what it is read as, and whom it leaves out. */
final class Column {
    private static final int MOST_VALUES = 20;
    private static final int LONGEST_WORD = 40;
    private static final int LONGEST_LIST = 200;

    private final int index;
    private final String heading;
    private final ColumnTopic ifYesOrNo;
    private final Map<String, Boolean> overruled = new HashMap<>();
    private final Map<String, Long> leftOut = new LinkedHashMap<>();
    private ColumnRole role = ColumnRole.UNREAD;

    /** Null once the role is decided. */
    private @Nullable ColumnTopic topic;

    private boolean subscribing;
    private boolean standing;
    private boolean orders;
    private boolean answers;
    private boolean booleans;
    private boolean otherValues;
    private boolean onlyYesOrNo = true;
    private boolean anyYesOrNo;
    private boolean email;
    private boolean otherChannels;
    /** Negative once a row has shown that it is no column of yes and no. */
    private long addedWithNo;

    /** Whether it is about consent, though its heading does not say in which sense. */
    private boolean unclear;

    Column(int index, String heading, ColumnTopic topic) {
        this.index = index;
        this.heading = heading.isEmpty() ? position() : heading;
        this.topic = topic;
        this.ifYesOrNo = heading.isEmpty() ? topic : ColumnTopic.of(heading, true);
        if (ifYesOrNo == topic) {
            readByHeading(topic);
        }
    }

    String heading() {
        return heading;
    }

    ColumnRole role() {
        return role;
    }

    ImportReport.Column report() {
        return new Report.ReadColumn(heading, role, Collections.unmodifiableMap(leftOut), Math.max(0, addedWithNo));
    }

    boolean isCalled(String name) {
        return name.strip().startsWith("#")
                ? name.strip().equals(position()) || name.equals(heading)
                : Words.of(name).equals(Words.of(heading));
    }

    String cell(List<String> cells) {
        return index < cells.size() ? cells.get(index) : "";
    }

    void readAs(ColumnRole decided) {
        role = decided;
        topic = null;
    }

    /** The role that it has unless its values speak of subscribing. */
    void presume(ColumnRole presumed) {
        role = presumed;
    }

    void overrule(String value, boolean mailed) {
        overruled.put(Words.of(Mailbox.trim(value)), mailed);
    }

    boolean isUndecided() {
        return topic != null;
    }

    boolean mayLeaveOut() {
        return role == ColumnRole.CONSENT || role == ColumnRole.OPT_OUT || overruled.containsValue(false);
    }

    void survey(List<String> cells) {
        String cell = cell(cells);
        if (cell.length() <= LONGEST_LIST) {
            email = email || Words.listsEmail(cell);
            otherChannels = otherChannels || Words.listsAnotherChannel(cell);
        }
        if (cell.isEmpty() || cell.length() > LONGEST_WORD) {
            onlyYesOrNo &= cell.isEmpty();
            return;
        }
        String word = Words.of(cell);
        anyYesOrNo |= Words.isBoolean(word);
        onlyYesOrNo &= Words.isBoolean(word) || Words.isBlank(word);
        subscribing |= Words.speaksOfSubscribing(word);
        standing |= Words.speaksOfStanding(word) || (topic == ColumnTopic.SUBSCRIPTION && Words.isBoolean(word));
        orders |= Words.speaksOfOrders(word);
        boolean answer = Words.isNo(word) || Words.isYes(cell);
        answers |= answer;
        booleans |= Words.isBoolean(word) && word.length() > 1;
        otherValues |= !answer && !Words.isBlank(word);
    }

    void decide(Set<ColumnTopic> ofTheFile) {
        topic = onlyYesOrNo && anyYesOrNo ? ifYesOrNo : topic;
        readByHeading(Objects.requireNonNull(topic));
        if (topic != null) {
            decideByCells(ofTheFile);
        }
    }

    /** Takes a row that is added. */
    void countNo(List<String> cells) {
        if (addedWithNo >= 0 && (role == ColumnRole.OTHER || role == ColumnRole.UNREAD)) {
            String word = Words.of(cell(cells));
            addedWithNo = Words.isNo(word)
                    ? addedWithNo + 1
                    : Words.isBoolean(word) || Words.isBlank(word) ? addedWithNo : -1;
        }
    }

    private void readByHeading(ColumnTopic known) {
        switch (known) {
            case CONSENT -> readAs(ColumnRole.CONSENT);
            case OPT_OUT -> readAs(ColumnRole.OPT_OUT);
            case PLAN, OTHER -> readAs(ColumnRole.OTHER);
            default -> {}
        }
    }

    /** A column that only ever names those who have left is a negative one, and its blanks are everyone else. */
    private void decideByCells(Set<ColumnTopic> ofTheFile) {
        if (email && otherChannels) {
            readAs(ColumnRole.CONSENT);
        } else if (topic == ColumnTopic.CONSENT_TIME) {
            readAs(ofTheFile.contains(ColumnTopic.CONSENT) ? ColumnRole.OTHER : ColumnRole.CONSENT);
        } else if (topic == ColumnTopic.UNCLEAR_CONSENT) {
            decideUnclear();
        } else if (subscribing || (standing && isAboutStanding(ofTheFile))) {
            readAs(answers ? ColumnRole.CONSENT : ColumnRole.OPT_OUT);
        } else {
            readAs(role);
        }
    }

    private boolean isAboutStanding(Set<ColumnTopic> ofTheFile) {
        boolean aboutPlan = orders || (topic == ColumnTopic.SUBSCRIPTION && ofTheFile.contains(ColumnTopic.PLAN));
        return !aboutPlan && topic != ColumnTopic.UNKNOWN;
    }

    private void decideUnclear() {
        unclear = subscribing || booleans || (answers && !otherValues);
        readAs(unclear ? ColumnRole.CONSENT : role);
    }

    /** Says why if it leaves the row out, and counts that. */
    Optional<String> leaveOut(List<String> cells) {
        String cell = cell(cells);
        if (lets(cell)) {
            return Optional.empty();
        }
        String shown = cell.length() > LONGEST_WORD ? cell.substring(0, LONGEST_WORD) + "…" : cell;
        leftOut.merge(leftOut.size() < MOST_VALUES || leftOut.containsKey(shown) ? shown : "…", 1L, Long::sum);
        String says = cell.isEmpty() ? "is blank" : "says " + Mailbox.quote(shown);
        String why = unclear
                ? ", and its heading does not say whether that is for or against the mail"
                : role == ColumnRole.CONSENT ? ", which is not a yes" : "";
        return Optional.of("the column %s %s%s".formatted(Mailbox.quote(heading), says, why));
    }

    private boolean lets(String cell) {
        String word = Words.of(cell);
        Boolean mailed = overruled.get(word);
        if (mailed != null) {
            return mailed;
        }
        return switch (role) {
            case CONSENT -> unclear ? Words.isSubscribed(word) : Words.isYes(cell) || Words.listsEmail(cell);
            case OPT_OUT -> Words.isBlank(word) || Words.isNo(word);
            default -> true;
        };
    }

    private String position() {
        return "#" + (index + 1);
    }
}
