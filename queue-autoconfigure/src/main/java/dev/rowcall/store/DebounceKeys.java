package dev.rowcall.store;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A debounce key is stored as a unique key of Rowcall's own. */
public final class DebounceKeys {

    /** {@code rowcall_insert_job_in} knows such keys by this. */
    private static final String PREFIX = "rowcall:debounce";

    private static final int LONGEST_KEY = 200;

    private DebounceKeys() {}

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
