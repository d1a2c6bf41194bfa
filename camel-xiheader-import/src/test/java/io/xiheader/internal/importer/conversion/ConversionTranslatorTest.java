// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.conversion;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.importer.conversion.ConversionTranslator.Result;
import io.xiheader.routing.Conversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTranslatorTest {
    private static final String SENDER = "xml.documentName=D xml.recordsetStructure=R,* R.fieldNames=a,b ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', nullValues = "null", textBlock = """
            R.fieldSeparator=;                                   | enclosure        | ``
            R.fieldSeparator=;                                   | recordset        | Recordset
            R.fieldSeparator=; ignoreRecordsetName=true          | recordset        | null
            R.fieldSeparator='0x7C'x'0'                          | separator        | `|x`
            R.fieldSeparator=; R.endSeparator='nl'               | end              | null
            R.fieldSeparator=; R.endSeparator='                  | end              | '
            R.fieldSeparator=;                                   | missingFields    | ignore
            R.fieldSeparator=;                                   | additionalFields | null
            R.fieldSeparator=; R.missingLastFields=add           | additionalFields | ignore
            R.fieldFixedLengths=1,2                              | missingFields    | null
            R.fieldFixedLengths=1,2                              | additionalFields | ignore
            R.fieldFixedLengths=1,2 R.lastFieldsOptional=YES     | missingFields    | ignore
            R.fieldFixedLengths=1,2 R.missingLastFields=add      | additionalFields | null
            R.fieldSeparator=; xml.keyfieldName=old              | keyField         | null
            R.fieldSeparator=; xml.recordsetsPerMessage=*        | recordsetsPerMessage | null
            R.fieldSeparator=; xml.recordsetsPerMessage=10       | recordsetsPerMessage | 10
            R.fieldSeparator=; file.type=txt file.encoding=IBM850 | encoding        | IBM850
            R.fieldSeparator=; file.type=bin file.encoding=IBM850 | encoding        | null
            """)
    void aSenderKeepsPisMeaning(String settings, String key, String value) {
        Result result = translate(true, SENDER + settings);

        assertThat(result.todos()).isEmpty();
        assertThat(keys(result.conversion().orElseThrow()).get(key)).isEqualTo(value);
    }

    @Test
    void aReceiverGetsItsHeaderAndLineEnd() {
        Result result = translate(
                false,
                "file.recordsetStructure=R R.fieldSeparator=; R.addHeaderLine=4 R.headerLine=x R.endSeparator='0x0D''0x0A' R.fieldNames=a");

        assertThat(keys(result.conversion().orElseThrow()))
                .isEqualTo(Map.of(
                        "separator",
                        ";",
                        "enclosure",
                        "",
                        "headerText",
                        "x",
                        "blankLineAfterHeader",
                        "true",
                        "end",
                        "\r\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R.fieldSeparator=; R.absoluteRowWidth=80       | true  | parameter R.absoluteRowWidth is not carried over
            R.fieldSeparator=; R.fieldSeparator=,          | true  | two values for R.fieldSeparator
            R.fieldSeparator=; R.enclosureConversion=maybe | false | R.enclosureConversion is 'maybe'
            R.fieldFixedLengths=1                          | false | has 2 fields but 1 lengths
            xml.recordsetStructure=R                       | false | its recordset structure is 'R'
            """)
    void whatIsNotCarriedOverIsATodo(String settings, boolean runs, String todo) {
        Result result = translate(true, SENDER + settings);

        assertThat(result.conversion().isPresent()).isEqualTo(runs);
        assertThat(result.todos()).singleElement().asString().contains(todo);
    }

    @Test
    void aCacheDumpsChannelIsRead(@TempDir Path folder) throws IOException {
        String dump = """
                <CacheRefresh><Channel><ChannelName>Out</ChannelName><ChannelDirection>O</ChannelDirection>
                <MessageProtocol>FileCSV</MessageProtocol><ChannelAttributes><AdapterTypeData>
                <Attribute><Name>file.recordsetStructure</Name><Value>R</Value></Attribute>
                <Attribute><Name>file.conversionParameters</Name><Value isTable="true"><Row>
                  <Field><Fieldname>file.addConvParamName</Fieldname><Fieldvalue>R.fieldSeparator</Fieldvalue></Field>
                  <Field><Fieldname>file.addConvParamValue</Fieldname><Fieldvalue>&amp;</Fieldvalue></Field>
                </Row></Value></Attribute></AdapterTypeData></ChannelAttributes></Channel></CacheRefresh>""";

        assertThat(ChannelConversion.readAll(Files.writeString(folder.resolve("cache.xml"), dump)))
                .singleElement()
                .satisfies(
                        channel -> assertThat(keys(channel.result().conversion().orElseThrow()))
                                .containsEntry("separator", "&"));
    }

    private static Result translate(boolean sender, String settings) {
        Map<String, String> attributes = new HashMap<>();
        var pairs = Stream.of(settings.split(" "))
                .map(pair -> pair.split("=", 2))
                .map(pair -> Map.entry(pair[0], pair[1]))
                .toList();
        pairs.forEach(pair -> attributes.put(pair.getKey(), pair.getValue()));
        return ConversionTranslator.translate(
                sender,
                name -> attributes.getOrDefault(name, ""),
                pairs.stream()
                        .filter(pair -> !pair.getKey().matches("(xml|file)\\..*"))
                        .toList());
    }

    private static Map<String, String> keys(Conversion conversion) {
        Map<String, String> all = new HashMap<>(conversion.options());
        all.putAll(conversion.records().get(0).options());
        return all;
    }
}
