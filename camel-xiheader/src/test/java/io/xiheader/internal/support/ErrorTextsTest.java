// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorTextsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Failed to resolve endpoint: ftp://joe:s3cret@host/in due to: no",
                "Failed on ftp://host/in?password=s3cret&binary=true",
                "Two: http://a/x?authPassword=RAW(s3cret) and sftp://joe:s3cret@b/y",
                "No producer for x://h/p?pasword=s3cret&username=u",
                "Unknown parameters=[{a=1, pasword=s3cret}]",
                "x:y?password=RAW(a s3cret)",
                "jdbc:postgresql://joe:s3cret@db/x",
                "https://sap/engine?sap-user=u&sap-password=s3cret"
            })
    void aPasswordInAUriIsMasked(String message) {
        assertThat(ErrorTexts.of(new IllegalStateException("outer", new IOException(message))))
                .startsWith("outer: ")
                .doesNotContain("s3cret");
    }

    @Test
    void whatFollowsAUriIsKept() {
        assertThat(ErrorTexts.masked("Failed: x://h?password=a. Reason: no host"))
                .isEqualTo("Failed: x://h?password=xxxxxx Reason: no host");
    }

    @Test
    void aCauseThatItsWrapperRepeatsIsSaidOnceAndOnOneLine() {
        assertThat(ErrorTexts.of(new IllegalStateException("failed: a\nb", new IOException("a\nb"))))
                .isEqualTo("failed: a b");
    }
}
