// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TruncatedXmlTest {
    private static final String DOCUMENT =
            "<!-- c --><!DOCTYPE o:Größe [<!ENTITY e 'x'>]><o:Größe a='ä'>\r\n&e;&#228;<![CDATA[<]]><?p i?><b/>ü</o:Größe>";

    private static boolean breaksOff(byte[] bytes, int length) throws IOException {
        return TruncatedXml.breaksOff(new ByteArrayInputStream(bytes, 0, length));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "UTF-8      | \"\"               | \"\"",
                "UTF-8      | \"\uFEFF\r\n\"     | <?xml version='1.0'?>",
                "ISO-8859-1 | \"\"               | \"\"",
                "ISO-8859-1 | \"\"               | <?xml version='1.0' encoding='ISO-8859-1'?>",
                "UTF-16LE   | \"\uFEFF\"         | <?xml version='1.0' encoding='UTF-16'?>",
                "UTF-8      | <Header></Header> | <?xml version='1.0' encoding='UTF-8'?>"
            })
    void everyCutIsFound(String charset, String before, String declaration) throws IOException {
        byte[] bytes = (before + declaration + DOCUMENT).getBytes(charset);

        assertThat(breaksOff(bytes, bytes.length)).isFalse();
        for (int length = (before + "<").getBytes(charset).length; length < bytes.length; length++) {
            assertThat(breaksOff(bytes, length))
                    .as(new String(bytes, 0, length, charset))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "a;<b>",
                "<3 from all of us",
                "<p><br></p>",
                "<a/>\n<!-- end -->\n",
                "<Header></Header>a;<b>",
                "<?xml version='1.0' encoding='unheard-of'?><a/>"
            })
    void otherContentIsNotJudged(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);

        assertThat(breaksOff(bytes, bytes.length)).isFalse();
    }
}
