// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import static io.xiheader.internal.conversion.Conversions.read;
import static io.xiheader.internal.conversion.Conversions.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlToTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            separator: ;                                     | <a>1</a><b/><c>ü&lt;</c>     | 1;;ü<~
            separator: ;                                     | <a>1;"</a><b>x~y</b>         | "1;\""";"x~y"~
            separator: ;, enclosure: ''                      | <a>"1;2"</a><b>"</b>         | "1;2";"~
            separator: ;, enclosure: ''                      | <a>1;2</a>                   | 1;2~
            separator: ;, begin: <, end: '>'                 | <a>1</a><b><![CDATA[>]]></b> | <1;">">
            separator: ;, headerLine: true                   | <a>1</a><b>2</b>             | a;b~1;2~
            separator: ;, headerText: T, blankLineAfterHeader: true | <a>1</a>              | T~~1~
            separator: ;, fields: [a, b, c]                  | <c>3</c><a>1</a>             | 1;;3~
            separator: ;, fields: a, additionalFields: ignore | <c>3</c><a>1</a>            | 1~
            separator: ;, fields: [a, b], headerLine: true   | ``                           | a;b~
            lengths: [3, 2]                                  | <a>😀</a><b>1</b>            | 😀  1 ~
            lengths: [1, 2], separator: ;, tooLong: cut      | <a>12</a><b>3</b>            | 1;3 ~
            lengths: [1, 2], tooLong: ignore                 | <a>12</a><b>3</b>            | 123 ~
            lengths: 3, lengthUnit: bytes, tooLong: cut      | <a>üü</a>                    | ü ~
            separator: ;, additionalFields: ignore           | <a unit='kg'>1</a>           | 1~
            separator: ;                                     | <a xml:lang='de' SEGMENT='1'>1</a> | 1~
            lengths: 2, headerLine: true                     | <name>1</name>               | na~1 ~
            """)
    void eachSettingHasItsEffect(String settings, String fields, String text) throws IOException {
        assertThat(write(settings, "<D><S><Record>" + fields.replace('~', '\n') + "</Record></S></D>")
                        .replace('\n', '~'))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            separator: ;, enclosure: ''         | <R><a>1;</a><b/></R>      | Record 1 (Record) has the separator in a
            separator: ;, enclosure: ''         | <R><a>1&#10;2</a></R>     | has the end of a record in a
            separator: ;, enclosure: ''         | <R><a>"1";"2"</a><b/></R> | has the separator in a
            lengths: 3                          | <R><a>1&#13;</a></R>      | has a line break in a
            lengths: 1                          | <R><a/></R><R><a>12</a></R> | Record 2 (Record) has a value in a that exceeds
            lengths: 1                          | <R><a/><b/></R>           | has 2 fields, but lengths for 1
            separator: ;, fields: a             | <R><a/><a/></R>           | an element a for which no field is left
            separator: ;, encoding: ISO-8859-1  | <R><a>€</a></R>           | holds a character that ISO-8859-1 lacks
            separator: ;                        | <R><a>1</a><s><b/></s></R> | The element a near line 1 has a value outside a record
            separator: ;                        | <R id='7'><a>1</a></R>    | The element R near line 1 holds the attribute id
            separator: ;                        | <R><a unit='kg'>1</a><b/></R> | holds the attribute unit
            separator: ;                        | <a>1</a>                  | outside a record
            separator: ;                        | <R>1<a/></R>              | outside a record
            separator: ;                        | <R><a>1</R>               | is not XML that can be converted, at line 1
            separator: ;, records: [{name: A}, {name: B}] | <C><a/></C>     | is none of the records A, B
            """)
    void whatWouldBeLostOrShiftedIsRefused(String settings, String records, String message) {
        assertThatThrownBy(() -> write(settings, "<D>" + records + "</D>"))
                .isInstanceOf(ConversionException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            separator: ;                 # =1+1             # '=1+1
            separator: ;                 # ` =A1`           # `' =A1`
            separator: ;                 # =IF(A1;1)        # "'=IF(A1;1)"
            separator: ;                 # @SUM(A1)         # '@SUM(A1)
            separator: ;                 # -2+cmd|x!A0      # '-2+cmd|x!A0
            separator: ;, enclosure: ''  # "=1;2"           # "'=1;2"
            separator: ;                 # -12.50           # -12.50
            separator: ;                 # +49 (0)30 123-4  # +49 (0)30 123-4
            separator: ;                 # - fee (May)!     # - fee (May)!
            separator: ;                 # =                # =
            separator: ;, formulas: keep # =1+1             # =1+1
            lengths: 4                   # =1+1             # =1+1
            """)
    void aFormulaStaysTextAndOtherValuesStayAsTheyAre(String settings, String value, String text) throws IOException {
        assertThat(write(settings, "<D><R><a>" + value + "</a></R></D>")).isEqualTo(text + "\n");
    }

    @Test
    void eachTypeHasItsLayoutAndADroppedKeyComesBack() throws IOException {
        String settings = """
                document: D, recordset: S, separator: ;, end: "\\r\\n", keyField: K, keepKey: false, records: [
                  {name: H, key: H, fields: [K, a]}, {name: I, key: I, occurs: '*', fields: [K, b], lengths: [1, 3]}]""";
        String text = "H;1\r\nI12 \r\nH;2\r\n";

        assertThat(write(settings, read(settings, text))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"separator: ','", "separator: ',', enclosure: (, enclosureEnd: )", "separator: \"\\t\""})
    void anyValuesSurviveTheWayThereAndBack(String layout) throws IOException {
        String settings = "document: D, fields: [a, b, c], trim: false, " + layout;
        Random random = new Random(19);
        StringBuilder xml = new StringBuilder("<D>");
        for (int i = 0; i < 500; i++) {
            xml.append("<Record><a>%sx</a><b>%s</b><c>%s</c></Record>"
                    .formatted(value(random), value(random), value(random)));
        }
        String document = xml + "</D>";

        assertThat(read(settings, write(settings, document))).isEqualTo(document);
    }

    @Test
    void recodingKeepsTheDeclarationTrue() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        Recoder.write(
                Content.of("\uFEFF<?xml version='1.0' encoding='UTF-8'?><a>ü</a>".getBytes(UTF_8)),
                UTF_8,
                out,
                ISO_8859_1);
        Recoder.write(Content.of("ü".getBytes(UTF_8)), UTF_8, out, ISO_8859_1);
        Recoder.write(Content.of("ü".getBytes(ISO_8859_1)), ISO_8859_1, out, ISO_8859_1);

        assertThat(out.toString(ISO_8859_1)).isEqualTo("<?xml version='1.0' encoding=\"ISO-8859-1\"?><a>ü</a>üü");
        assertThatThrownBy(() -> Recoder.write(Content.of("€".getBytes(UTF_8)), UTF_8, out, ISO_8859_1))
                .hasMessageContaining("ISO-8859-1 lacks");
    }

    private static String value(Random random) {
        StringBuilder value = new StringBuilder();
        random.ints(random.nextInt(5), 0, 9).forEach(i -> value.append("a,\"() \n\tü".charAt(i)));
        return value.toString();
    }
}
