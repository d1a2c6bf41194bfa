// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.support.jsse.ClientAuthentication;
import org.apache.camel.support.jsse.KeyManagersParameters;
import org.apache.camel.support.jsse.KeyStoreParameters;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.apache.camel.support.jsse.SSLContextServerParameters;
import org.apache.camel.support.jsse.TrustManagersParameters;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The certificates of this end of a connection, and those that it trusts. */
public final class TlsOptions {
    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description = "A PKCS#12 file with our own key and certificate. The password comes from"
                    + " XIHEADER_KEYSTORE_PASSWORD.")
    @Nullable
    public Path keystore;

    @Option(
            names = "--truststore",
            paramLabel = "FILE",
            description = "A PKCS#12 file with the certificates to trust. The password comes from"
                    + " XIHEADER_TRUSTSTORE_PASSWORD.")
    @Nullable
    public Path truststore;

    /** None if neither file is given. A server asks for a client certificate if it has a trust store. */
    public Optional<SSLContextParameters> parameters(CamelContext context) {
        if (keystore == null && truststore == null) {
            return Optional.empty();
        }
        SSLContextParameters tls = new SSLContextParameters();
        tls.setCamelContext(context);
        if (keystore != null) {
            KeyManagersParameters keys = new KeyManagersParameters();
            keys.setKeyStore(store(context, keystore, "XIHEADER_KEYSTORE_PASSWORD"));
            keys.setKeyPassword(keys.getKeyStore().getPassword());
            tls.setKeyManagers(keys);
        }
        if (truststore != null) {
            TrustManagersParameters trust = new TrustManagersParameters();
            trust.setKeyStore(store(context, truststore, "XIHEADER_TRUSTSTORE_PASSWORD"));
            tls.setTrustManagers(trust);
            SSLContextServerParameters server = new SSLContextServerParameters();
            server.setClientAuthentication(ClientAuthentication.WANT.name());
            tls.setServerParameters(server);
        }
        return Optional.of(tls);
    }

    private static KeyStoreParameters store(CamelContext context, Path file, String passwordVariable) {
        KeyStoreParameters store = new KeyStoreParameters();
        store.setCamelContext(context);
        store.setType("PKCS12");
        store.setResource("file:" + file.toAbsolutePath());
        store.setPassword(EnvironmentSecrets.get(passwordVariable)
                .orElseThrow(() -> new BadInputException("Set " + passwordVariable + " to the password of " + file)));
        return store;
    }
}
