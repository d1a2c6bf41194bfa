// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.cli.Cli;
import io.xiheader.internal.http.login.PasswordHash;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashPasswordCommandTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aByteOrderMarkAndALineEndAreNoPartOfThePassword(Charset charset) {
        Cli hashed = hash("\uFEFFgrün\r\n".getBytes(charset));

        assertThat(PasswordHash.parse(hashed.out().strip()).orElseThrow().matches("grün"))
                .isTrue();
    }

    @Test
    void anotherEncodingIsRefused() {
        Cli refused = hash("grün\n".getBytes(StandardCharsets.ISO_8859_1));

        assertThat(refused.exit()).isEqualTo(1);
        assertThat(refused.err()).contains("standard input: is not UTF-8");
    }

    private static Cli hash(byte[] input) {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(input));
        try {
            return Cli.run("hash-password");
        } finally {
            System.setIn(original);
        }
    }
}
