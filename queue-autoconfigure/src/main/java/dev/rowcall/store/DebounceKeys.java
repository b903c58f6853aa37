package dev.rowcall.store;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A debounce key is stored as a unique key of Rowcall's own, and as an order key unless the job has another. */
public final class DebounceKeys {

    /** {@code rowcall_store_job} knows such keys by this. */
    private static final String PREFIX = "rowcall:debounce";

    /**
     * Whether the mark {@code p} in {@code rowcall_passed_over} holds for the job {@code j}. A request that was under way may have moved a
     * debounced job's time since. If it then took requests again, it could run with a later payload before the job after it.
     */
    public static final String MARK_HOLDS =
            "p.job_id = j.id and (p.run_at = j.run_at or j.unique_key like '" + PREFIX + "%')";

    private static final int LONGEST_KEY = 200;

    private DebounceKeys() {}

    /** Whether a unique key or an order key is a debounced job's. */
    public static boolean isOne(@Nullable String key) {
        return key != null && key.startsWith(PREFIX);
    }

    /** For the job that takes the requests once claims have had to pass this one over. */
    static String after(long holder) {
        return PREFIX + ">" + holder;
    }

    /** One that would be too long has a digest in the key's place. */
    public static String uniqueKey(String key) {
        if (PREFIX.length() + key.length() < LONGEST_KEY) {
            return PREFIX + ":" + key;
        }
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(key.getBytes(StandardCharsets.UTF_8));
            return PREFIX + "#" + HexFormat.of().formatHex(digest);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
