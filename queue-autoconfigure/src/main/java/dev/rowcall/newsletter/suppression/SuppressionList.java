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
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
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

    /** Those of the addresses that are suppressed, everywhere or for this newsletter, each with the end of a sentence that says so. */
    public static Map<String, String> among(Tx tx, long newsletter, List<String> emails) {
        Map<String, List<String>> byHash = emails.stream().collect(Collectors.groupingBy(SuppressionList::hash));
        Map<String, String> reasons = new HashMap<>();
        excluded(tx, newsletter, byHash.keySet())
                .forEach(hash ->
                        reasons.put(hash, "is marked as not to be mailed in another row, or in an earlier file"));
        tx.forEach(
                "select email_hash, reason from " + tx.table(TABLE) + " where " + tx.isOneOf("email_hash"),
                row -> reasons.put(row.getString(1), "is on the suppression list as " + row.getString(2)),
                (Object) byHash.keySet().toArray(String[]::new));
        Map<String, String> suppressed = new HashMap<>();
        reasons.forEach(
                (hash, reason) -> byHash.getOrDefault(hash, List.of()).forEach(email -> suppressed.put(email, reason)));
        return suppressed;
    }

    /** Keeps the addresses out of one newsletter's later imports, whatever becomes of the suppression list. */
    public static void exclude(Tx tx, long newsletter, List<String> emails) {
        Set<String> hashes = emails.stream().map(SuppressionList::hash).collect(Collectors.toCollection(TreeSet::new));
        excluded(tx, newsletter, hashes).forEach(hashes::remove);
        List<@Nullable Object[]> rows = new ArrayList<>();
        hashes.forEach(hash -> rows.add(new Object[] {newsletter, hash}));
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

    private static List<String> excluded(Tx tx, long newsletter, Set<String> hashes) {
        return tx.query(
                "select email_hash from " + tx.table(EXCLUSIONS) + " where newsletter_id = ? and "
                        + tx.isOneOf("email_hash"),
                row -> row.getString(1),
                newsletter,
                hashes.toArray(String[]::new));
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
