package dev.rowcall.job;

import dev.rowcall.JobOptions;
import dev.rowcall.UniqueScope;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.springframework.util.Assert;

/** A debounced job is a delayed one with an UNSTARTED key of Rowcall's own, which later requests give their payload and time. */
public final class Debouncing {

    /** {@code rowcall_insert_job_in} knows such keys by this. */
    private static final String KEY = Enqueuer.OWN_KEYS + "debounce";

    private static final int LONGEST_KEY = 200;

    private Debouncing() {}

    /** The unique key that stands for a debounce key. One that would be too long has a digest in its place. */
    public static String uniqueKey(String key) {
        try {
            return KEY.length() + key.length() < LONGEST_KEY
                    ? KEY + ":" + key
                    : KEY + "#"
                            + HexFormat.of()
                                    .formatHex(MessageDigest.getInstance("SHA-256")
                                            .digest(key.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** The options that the first request is stored with. */
    static JobOptions asStored(JobOptions options) {
        JobOptions.Debounce debounce = options.debounce().orElse(null);
        if (debounce == null) {
            return options;
        }
        Assert.isTrue(
                options.uniqueKey().isEmpty()
                        && options.delay().isZero()
                        && options.runAt().isEmpty(),
                "A debounced job cannot have a unique key, a delay or a run time as well");
        return options.withUniqueKey(uniqueKey(debounce.key()), UniqueScope.UNSTARTED)
                .withDelay(debounce.quietTime());
    }
}
