package dev.rowcall.newsletter.suppression;

import dev.rowcall.newsletter.store.SuppressionRepository;
import dev.rowcall.store.Database;
import dev.rowcall.store.Transaction;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Makes and reads unsubscribe links. The token is the address under AES-GCM, with a key that the database keeps. So it
 * cannot be guessed or read, any node can open it, and it still works when its newsletter has been purged.
 */
public final class UnsubscribeLinks {
    public static final String PATH = "/rowcall-unsubscribe/";

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec key;

    /** Making one costs more than using it. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<@Nullable Cipher> ciphers = new ThreadLocal<>();

    private final Supplier<Optional<String>> baseUrl;

    private UnsubscribeLinks(byte[] key, Supplier<Optional<String>> baseUrl) {
        this.key = new SecretKeySpec(key, "AES");
        this.baseUrl = baseUrl;
    }

    public static UnsubscribeLinks withStoredKey(Database database, Supplier<Optional<String>> baseUrl) {
        return new UnsubscribeLinks(
                HexFormat.of().parseHex(database.inOwnTransaction(UnsubscribeLinks::storedKey)), baseUrl);
    }

    /** For an application that ends before it sends anything. */
    public static UnsubscribeLinks withPassingKey(Supplier<Optional<String>> baseUrl) {
        return new UnsubscribeLinks(random(32), baseUrl);
    }

    /** Empty without {@code rowcall.newsletter.base-url}. */
    public Optional<String> urlFor(String email) {
        return root().map(root -> root + seal(email));
    }

    /** A link that looks the same and unsubscribes nobody. */
    public Optional<String> previewUrl() {
        return root().map(root -> root + "preview");
    }

    /** The address, if this is one of our tokens. */
    Optional<String> open(String token) {
        try {
            byte[] sealed = Base64.getUrlDecoder().decode(token);
            if (sealed.length <= NONCE_BYTES + TAG_BITS / Byte.SIZE) {
                return Optional.empty();
            }
            byte[] email =
                    cipher(Cipher.DECRYPT_MODE, sealed).doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
            return Optional.of(new String(email, StandardCharsets.UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private Optional<String> root() {
        return baseUrl.get().map(base -> URI.create(base).toASCIIString() + PATH);
    }

    private String seal(String email) {
        byte[] nonce = random(NONCE_BYTES);
        try {
            byte[] text = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(email.getBytes(StandardCharsets.UTF_8));
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(ByteBuffer.allocate(nonce.length + text.length)
                            .put(nonce)
                            .put(text)
                            .array());
        } catch (GeneralSecurityException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private Cipher cipher(int mode, byte[] nonceFirst) throws GeneralSecurityException {
        Cipher cipher = ciphers.get();
        if (cipher == null) {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
            ciphers.set(cipher);
        }
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonceFirst, 0, NONCE_BYTES));
        return cipher;
    }

    private static String storedKey(Transaction tx) {
        return new SuppressionRepository(tx).linkKey(HexFormat.of().formatHex(random(32)));
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
