// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import static io.xiheader.component.http.Camels.basic;
import static io.xiheader.component.http.Camels.post;
import static io.xiheader.component.http.Camels.start;
import static io.xiheader.component.http.Camels.url;
import static io.xiheader.internal.format.xi.Samples.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.internal.http.login.PasswordHash;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.support.jsse.KeyManagersParameters;
import org.apache.camel.support.jsse.KeyStoreParameters;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.apache.camel.support.jsse.SSLContextServerParameters;
import org.apache.camel.support.jsse.TrustManagersParameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LoginTest {
    private static final int QUICK = 1000;

    @RegisterExtension
    final Camels camels = new Camels();

    @TempDir
    Path folder;

    @Test
    void withoutALoginTheStartFailsWithAdvice() {
        assertThatThrownBy(
                        () -> camels.start(r -> r.from("xiheader:server?port=0").stop()))
                .hasStackTraceContaining("anonymous=true");
    }

    @Test
    void onlyARightPasswordGetsIn() throws Exception {
        String url = url(serve(
                "\uFEFF# senders\r\n\r\nshop : " + PasswordHash.of("p\u00e4:ss", QUICK) + "\r\n",
                "&username=erp&password=two"));

        assertThat(Stream.of(
                                "shop:wrong",
                                "shop:p\u00e4:ss",
                                "shop:wrong",
                                "shop:p\u00e4:ss",
                                "erp:two",
                                "erp:p\u00e4:ss",
                                "nobody:two",
                                "erp",
                                ":")
                        .map(login -> status(url, basic(login))))
                .containsExactly(401, 200, 401, 200, 200, 401, 401, 401, 401);
        assertThat(status(url, "Basic !")).isEqualTo(401);
        assertThat(post(url, order()).headers().firstValue("WWW-Authenticate").orElseThrow())
                .startsWith("Basic");
    }

    @Test
    void aFileThatPowerShellSavedAsUtf16IsRead() throws Exception {
        Path file = Files.writeString(
                folder.resolve("utf16"),
                "\uFEFFshop: " + PasswordHash.of("a", QUICK) + "\r\n",
                StandardCharsets.UTF_16LE);

        String url = url(camels.start(
                r -> r.from("xiheader:server?port=0&loginsFile=" + file).stop()));

        assertThat(status(url, basic("shop:a"))).isEqualTo(200);
    }

    @Test
    void aChangedFileCountsAtOnceAndABadOneNotAtAll() throws Exception {
        String url = url(serve("old: " + PasswordHash.of("a", QUICK), ""));
        assertThat(status(url, basic("old:a"))).isEqualTo(200);

        logins("newer: " + PasswordHash.of("b", QUICK));
        assertThat(status(url, basic("old:a"))).isEqualTo(401);
        logins("broken");
        assertThat(status(url, basic("newer:b"))).isEqualTo(200);
    }

    @Test
    void aPasswordInClearIsRefusedAndNotRepeated() {
        assertThatThrownBy(() -> serve("\nshop: hunter2", ""))
                .rootCause()
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aClientCertificateIsALogin() throws Exception {
        KeyStoreParameters server = keys("server");
        KeyStoreParameters shop = keys("shop");
        KeyStoreParameters stranger = keys("stranger");
        CamelContext context = camels.create();
        SSLContextParameters tls = tls(server, shop);
        tls.setServerParameters(new SSLContextServerParameters());
        tls.getServerParameters().setClientAuthentication("REQUIRE");
        context.getRegistry().bind("tls", tls);
        context.getRegistry().bind("shop", tls(shop, server));
        context.getRegistry().bind("stranger", tls(stranger, server));
        context.getRegistry().bind("keyless", tls(null, server));
        context.getRegistry().bind("distrustful", tls(shop, stranger));
        Path file = logins("shop: certificate cn=Shop");
        start(
                context,
                r -> r.from("xiheader:server?port=0&sslContextParameters=#tls&loginsFile=" + file)
                        .stop());
        Function<String, Exception> sendAs = name -> context.createProducerTemplate()
                .send(
                        "xiheader:client:" + url(context).replace("http:", "https:") + "?sslContextParameters=#" + name,
                        exchange -> {})
                .getException();

        assertThat(sendAs.apply("shop")).isNull();
        assertThat(Stream.of("stranger", "keyless", "distrustful").map(sendAs))
                .allSatisfy(failure ->
                        assertThat(((XiTransportException) failure).status()).isZero());
        logins("other: certificate CN=other");
        assertThat(sendAs.apply("shop")).hasMessageContaining("401");
    }

    private CamelContext serve(String logins, String options) throws Exception {
        Path file = logins(logins);
        return camels.start(r ->
                r.from("xiheader:server?port=0&loginsFile=" + file + options).stop());
    }

    private Path logins(String text) throws IOException {
        return Files.writeString(folder.resolve("logins"), text);
    }

    private static int status(String url, String authorization) {
        try {
            return post(url, order(), "Authorization", authorization).statusCode();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    private KeyStoreParameters keys(String name) throws Exception {
        Path file = folder.resolve(name + ".p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-J-XX:TieredStopAtLevel=1",
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=" + name,
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "secret",
                        "-keystore",
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStoreParameters store = new KeyStoreParameters();
        store.setResource("file:" + file);
        store.setPassword("secret");
        return store;
    }

    private static SSLContextParameters tls(KeyStoreParameters own, KeyStoreParameters trusted) {
        SSLContextParameters tls = new SSLContextParameters();
        if (own != null) {
            tls.setKeyManagers(new KeyManagersParameters());
            tls.getKeyManagers().setKeyStore(own);
            tls.getKeyManagers().setKeyPassword("secret");
        }
        tls.setTrustManagers(new TrustManagersParameters());
        tls.getTrustManagers().setKeyStore(trusted);
        return tls;
    }
}
