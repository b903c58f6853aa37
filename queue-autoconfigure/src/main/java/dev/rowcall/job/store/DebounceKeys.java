package dev.rowcall.job.store;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A debounce key is stored as a unique key of Rowcall's own, and as an order key unless the job has another. */
public final class DebounceKeys {

    /** {@code rowcall_store_job} knows such keys by this. */
    public static final String PREFIX = "rowcall:debounce";

    private static final int LONGEST_KEY = 200;

    private DebounceKeys() {}

    /** Whether a unique key or an order key is a debounced job's. */
    public static boolean isOne(@Nullable String key) {
        return key != null && key.startsWith(PREFIX);
    }

    /** For the job that takes the requests once claims have had to pass this one over. */
    public static String after(long holder) {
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
