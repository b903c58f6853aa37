package dev.rowcall.newsletter.suppression;

import dev.rowcall.engine.port.DatabaseRef;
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
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes and reads unsubscribe links. The token is the address under AES-GCM, with a key that the database keeps. So it
 * cannot be guessed or read, any node can open it, and it still works when its newsletter has been purged.
 */
public final class UnsubscribeLinks {
    public static final String PATH = "/rowcall-unsubscribe/";

    static final String PREVIEW = "preview";

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SingletonSupplier<SecretKeySpec> key;

    /** What comes between the path and the token: the name of a registered database, and a slash. */
    private final String folder;

    /** Making one costs more than using it. */
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<@Nullable Cipher> ciphers = new ThreadLocal<>();

    private final Supplier<Optional<String>> baseUrl;

    /** The main database's key is stored now, and another's when it is first needed. */
    public UnsubscribeLinks(Database database, DatabaseRef which, Supplier<Optional<String>> baseUrl) {
        this.key = SingletonSupplier.of(() -> new SecretKeySpec(
                HexFormat.of().parseHex(database.inOwnTransaction(UnsubscribeLinks::storedKey)), "AES"));
        this.folder = which.main() ? "" : which.name() + "/";
        this.baseUrl = baseUrl;
        if (which.main() && !database.isOffline()) {
            key.obtain();
        }
    }

    /** Empty without {@code rowcall.newsletter.base-url}. */
    public Optional<String> urlFor(String email) {
        return root().map(root -> root + seal(email));
    }

    /** A link that looks the same and unsubscribes nobody. */
    public Optional<String> previewUrl() {
        return root().map(root -> root + PREVIEW);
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
        return baseUrl.get().map(base -> URI.create(base).toASCIIString() + PATH + folder);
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
        cipher.init(mode, key.obtain(), new GCMParameterSpec(TAG_BITS, nonceFirst, 0, NONCE_BYTES));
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
