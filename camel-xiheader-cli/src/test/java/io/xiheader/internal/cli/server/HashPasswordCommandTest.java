// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.cli.Cli;
import io.xiheader.internal.http.login.PasswordHash;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class HashPasswordCommandTest {
    @Test
    void aByteOrderMarkAndALineEndAreNoPartOfThePassword() {
        Cli hashed = hash("\uFEFFgrün\r\n".getBytes(StandardCharsets.UTF_8));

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
