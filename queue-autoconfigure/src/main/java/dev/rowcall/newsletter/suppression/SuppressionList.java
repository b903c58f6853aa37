package dev.rowcall.newsletter.suppression;

import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.store.Database;
import dev.rowcall.store.Tx;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** The {@link Suppressions} bean. It goes by a hash, so that an address that has been erased stays suppressed. */
public final class SuppressionList implements Suppressions {
    private static final String TABLE = "rowcall_suppression";

    private static final String EXCLUSIONS = "rowcall_exclusion";

    private final Database database;

    public SuppressionList(Database database) {
        this.database = database;
    }

    /** Those of the addresses that are suppressed, everywhere or for this newsletter. */
    public static Set<String> among(Tx tx, long newsletter, List<String> emails) {
        Map<String, List<String>> byHash = emails.stream().collect(Collectors.groupingBy(SuppressionList::hash));
        String[] hashes = byHash.keySet().toArray(String[]::new);
        Set<String> suppressed = new HashSet<>();
        tx.forEach(
                "select email_hash from %1$s where %3$s union select email_hash from %2$s where newsletter_id = ? and %3$s"
                        .formatted(tx.table(TABLE), tx.table(EXCLUSIONS), tx.isOneOf("email_hash")),
                row -> suppressed.addAll(byHash.getOrDefault(row.getString(1), List.of())),
                hashes,
                newsletter,
                hashes);
        return suppressed;
    }

    /** Keeps the addresses out of one newsletter's later imports. */
    public static void exclude(Tx tx, long newsletter, List<String> emails) {
        Set<String> known = among(tx, newsletter, emails);
        List<@Nullable Object[]> rows = new ArrayList<>();
        emails.stream()
                .filter(email -> !known.contains(email))
                .map(SuppressionList::hash)
                .distinct()
                .forEach(hash -> rows.add(new Object[] {newsletter, hash}));
        if (!rows.isEmpty()) {
            tx.batch("insert into " + tx.table(EXCLUSIONS) + " (newsletter_id, email_hash) values (?, ?)", rows);
        }
    }

    public static Optional<SuppressionReason> find(Tx tx, String email) {
        return tx.first(
                "select reason from " + tx.table(TABLE) + " where email_hash = ?",
                row -> SuppressionReason.valueOf(row.getString(1)),
                hash(email));
    }

    /** Forgets the address, and keeps its hash. */
    public static void erase(Tx tx, String email) {
        tx.update("update " + tx.table(TABLE) + " set email = null where email_hash = ?", hash(email));
    }

    @Override
    public boolean add(String email, SuppressionReason reason) {
        Mailbox mailbox = Mailbox.given(email);
        Assert.notNull(reason, "The reason is null");
        return database.write(tx -> tx.dialect()
                .inserts()
                .ifAbsent(
                        tx,
                        "insert into " + tx.table(TABLE) + " (email_hash, email, reason) values (?, ?, ?)",
                        hash(email),
                        mailbox.address(),
                        reason.name()));
    }

    @Override
    public boolean remove(String email) {
        Mailbox.given(email);
        return database.write(
                tx -> tx.update("delete from " + tx.table(TABLE) + " where email_hash = ?", hash(email)) == 1);
    }

    @Override
    public Optional<SuppressionReason> find(String email) {
        Mailbox.given(email);
        return database.read(tx -> find(tx, email));
    }

    private static String hash(String email) {
        try {
            byte[] address = Mailbox.split(email).canonicalAddress().getBytes(StandardCharsets.UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(address));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
