package dev.rowcall.payload;

import dev.rowcall.JobOptions;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's tags are one of its stored headers. So its row is no wider, and whatever copies the headers passes the tags on. Each
 * is URL-encoded and stands between commas, which lets a query look for it in the text.
 */
public final class StoredTags {

    static final String HEADER = "rowcall:tags";

    private StoredTags() {}

    /** False only if these stored headers have no tag. */
    public static boolean mayBeIn(@Nullable String headers) {
        return headers != null && headers.contains(HEADER);
    }

    /** What the stored headers contain if they have the tag. */
    public static String marking(String tag) {
        return write(Set.of(tag));
    }

    public static JobOptions added(JobOptions options, Set<String> tags) {
        JobOptions tagged = options;
        for (String tag : tags) {
            tagged = tagged.withTag(tag);
        }
        return tagged;
    }

    static String write(Set<String> tags) {
        return tags.stream()
                .map(tag -> URLEncoder.encode(tag, StandardCharsets.UTF_8))
                .collect(Collectors.joining(",", ",", ","));
    }

    static Set<String> read(String header) {
        return Collections.unmodifiableSet(Stream.of(header.split(",", -1))
                .filter(tag -> !tag.isEmpty())
                .map(tag -> URLDecoder.decode(tag, StandardCharsets.UTF_8))
                .collect(Collectors.<String, Set<String>>toCollection(TreeSet::new)));
    }
}
