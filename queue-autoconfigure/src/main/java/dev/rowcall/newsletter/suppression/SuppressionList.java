package dev.rowcall.newsletter.suppression;

import dev.rowcall.newsletter.SuppressionReason;
import dev.rowcall.newsletter.Suppressions;
import dev.rowcall.newsletter.recipients.Mailbox;
import dev.rowcall.newsletter.store.SuppressionRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.util.Assert;

/** One database's {@link Suppressions}. It goes by a hash, so that an address that has been erased stays suppressed. */
public final class SuppressionList {

    private static final String LISTED = "is on the suppression list as ";

    private final Database database;

    public SuppressionList(Database database) {
        this.database = database;
    }

    /** Returns those of the addresses that are suppressed, everywhere or for this newsletter, each with the end of a sentence that says so. */
    public static Map<String, String> among(Transaction tx, long newsletter, List<String> emails) {
        Map<String, List<String>> byHash = emails.stream().collect(Collectors.groupingBy(SuppressionList::hash));
        SuppressionRepository stored = new SuppressionRepository(tx);
        Map<String, String> reasons = new HashMap<>();
        stored.excluded(newsletter, byHash.keySet())
                .forEach(hash ->
                        reasons.put(hash, "is marked as not to be mailed in another row, or in an earlier file"));
        stored.reasons(byHash.keySet()).forEach((hash, reason) -> reasons.put(hash, LISTED + reason));
        Map<String, String> suppressed = new HashMap<>();
        reasons.forEach(
                (hash, reason) -> byHash.getOrDefault(hash, List.of()).forEach(email -> suppressed.put(email, reason)));
        return suppressed;
    }

    /** Returns those of the addresses that are suppressed, and must not be stored. */
    public static Set<String> erased(Transaction tx, Collection<String> emails) {
        Map<String, List<String>> byHash = emails.stream().collect(Collectors.groupingBy(SuppressionList::hash));
        return new SuppressionRepository(tx)
                .erased(byHash.keySet()).stream()
                        .flatMap(hash -> byHash.getOrDefault(hash, List.of()).stream())
                        .collect(Collectors.toSet());
    }

    /** Why a recipient is not to be mailed, if it is on the list. */
    public static Optional<String> whySkipped(Transaction tx, String email) {
        return find(tx, email).map(reason -> "It " + LISTED + reason);
    }

    /** Keeps the addresses out of one newsletter's later imports, whatever becomes of the suppression list. */
    public static void exclude(Transaction tx, long newsletter, List<String> emails) {
        new SuppressionRepository(tx)
                .exclude(newsletter, emails.stream().map(SuppressionList::hash).toList());
    }

    private static Optional<SuppressionReason> find(Transaction tx, String email) {
        return new SuppressionRepository(tx).find(hash(email));
    }

    /** Forgets the address, and keeps its hash. */
    public static void erase(Transaction tx, String email) {
        new SuppressionRepository(tx).forgetAddress(hash(email));
    }

    public boolean add(String email, SuppressionReason reason) {
        Mailbox mailbox = Mailbox.given(email);
        Assert.notNull(reason, "The reason is null");
        return database.write(tx -> new SuppressionRepository(tx).add(hash(email), mailbox.address(), reason));
    }

    public boolean remove(String email) {
        Mailbox.given(email);
        return database.write(tx -> new SuppressionRepository(tx).remove(hash(email)));
    }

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
