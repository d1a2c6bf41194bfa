// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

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
                "https://sap/engine?sap-user=u&sap-password=s3cret"
            })
    void aPasswordInAUriIsMasked(String message) {
        assertThat(ErrorTexts.of(new IllegalStateException("outer", new IOException(message))))
                .startsWith("outer: ")
                .doesNotContain("s3cret");
    }

    @Test
    void aCauseThatItsWrapperRepeatsIsSaidOnceAndOnOneLine() {
        assertThat(ErrorTexts.of(new IllegalStateException("failed: a\nb", new IOException("a\nb"))))
                .isEqualTo("failed: a b");
    }
}
