package dev.rowcall.newsletter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.jks.JksSslStoreBundle;
import org.springframework.boot.ssl.jks.JksSslStoreDetails;

/** A self-signed certificate for localhost, with its key. */
record LocalhostCertificate(Path keyStore) {

    private static final String PASSWORD = "a-password";

    static LocalhostCertificate in(Path directory) throws IOException, InterruptedException {
        Path keys = directory.resolve("relay.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", keys.toString()));
        command.addAll(
                List.of(("-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost -storepass " + PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return new LocalhostCertificate(keys);
    }

    SSLContext context() {
        JksSslStoreDetails store =
                JksSslStoreDetails.forLocation(keyStore.toString()).withPassword(PASSWORD);
        return SslBundle.of(new JksSslStoreBundle(store, store)).createSslContext();
    }

    /** The properties of an SSL bundle named {@code relay} that trusts it. */
    String[] bundle() {
        return new String[] {
            "spring.ssl.bundle.jks.relay.truststore.location=" + keyStore,
            "spring.ssl.bundle.jks.relay.truststore.password=" + PASSWORD
        };
    }

    String asPem() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(keyStore.toFile(), PASSWORD.toCharArray());
        return pem("PRIVATE KEY", store.getKey("mykey", PASSWORD.toCharArray()).getEncoded())
                + pem("CERTIFICATE", store.getCertificate("mykey").getEncoded());
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(kind, Base64.getMimeEncoder().encodeToString(bytes));
    }
}
