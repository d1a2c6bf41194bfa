// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.content;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContentTypesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"text/xml;charset=ISO-8859-1", "text/xml; Charset = \"latin1\"; a=b", "; charset='iso-8859-1'"})
    void aCharsetCountsInAnySpelling(String type) {
        assertThat(ContentTypes.charset(type)).isEqualTo(StandardCharsets.ISO_8859_1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "text/xml",
                "multipart/related; boundary=x",
                "text/xml; charset=unheard-of",
                "text/xml; charset=-"
            })
    void otherTypesHaveNone(String type) {
        assertThat(ContentTypes.charset(type)).isNull();
    }
}
