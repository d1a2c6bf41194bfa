// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.routing.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Real exports, which are not part of the project. */
@EnabledIfSystemProperty(named = "xiheader.shared", matches = ".+")
class ImportCorpusTest {
    private static final Path FOLDER = Path.of(System.getProperty("xiheader.shared", ""), "samples", "directory");
    private static final String SYSTEM = Exports.SYSTEM;

    static Stream<Arguments> expected() throws IOException {
        return Files.readAllLines(FOLDER.resolve("EXPECTED.tsv")).stream()
                .skip(1)
                .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
    }

    @ParameterizedTest
    @MethodSource("expected")
    void eachExportGivesItsCountsAndReceivers(String file, int configurations, int receiverRules, String services) {
        Imported imported = Imported.of(FOLDER.resolve(file));

        assertThat(imported.rules().routing()).hasSize(configurations + 1);
        assertThat(imported.report()).contains("with " + ImportReport.count(receiverRules, "receiver rule"));
        assertThat(imported.rules().receivers().stream()
                        .map(Receiver::service)
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(",")))
                .isEqualTo(services);
        assertThat(imported.report().contains("lack their key")).isEqualTo(file.contains("-body-"));
        assertThat(imported.toString()).doesNotContain("USER", "UNAME", "REPLACED", "Password");
    }

    @Test
    void allOfThemImportTogetherAndObjectsThatComeTwiceAreMerged() {
        Imported imported = Imported.of(FOLDER);

        assertThat(imported.rules().routing()).hasSize(13);
        assertThat(imported.report()).doesNotContain("Keys that conflict");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            08 | BC_C4C      | true  |                                   | <COD_REPLICATE_SALES_ORDER01><IDOC><E101COD_S_REP_SLSORD_DATA><SALES_ORG>2000</SALES_ORG></E101COD_S_REP_SLSORD_DATA></IDOC></COD_REPLICATE_SALES_ORDER01>
            08 | BC_C4C      | false |                                   | <COD_REPLICATE_SALES_ORDER01/>
            09 | BC_Receiver | true  | JMS DCJMSCorreleationID 123       | <a/>
            09 | BC_Receiver | false | JMS DCJMSCorreleationID 124       | <a/>
            12 | BC_TEST1    | true  |                                   | <a xmlns='urn:s1'><b xmlns='urn:s2'>c</b></a>
            12 | BC_TEST1    | false |                                   | <a xmlns='urn:s1'><b>c</b></a>
            12 | BC_TEST1    | true  |                                   | <A/>
            12 | BC_TEST2    | true  |                                   | <a/>
            12 | BC_TEST2    | false | IDoc_AAE CIMTYP 1                 | <a/>
            12 | BC_TEST5    | true  | IDoc_AAE CIMTYP 1                 | <a/>
            12 | BC_TEST2    | true  | IDoc_AAE CIMTYP 1                 | <four>4</four>
            12 | BC_TEST2    | false | IDoc_AAE CIMTYP 1                 | <five>5</five>
            15 | AE2100      | true  | IDoc_AAE CIMTYP 2277              | <a/>
            15 | AE2100      | false | IDoc_AAE CIMTYP 7722              | <a/>
            15 | AE2100      | true  | IDoc_AAE CIMTYP РУССКИЕБУКВЫ      | <k:KARTA xmlns:k='urn:kartadsl'/>
            15 | AE2100      | true  |                                   | <k:KARTA xmlns:k='urn:kartadsl'><ДЕМО>1</ДЕМО></k:KARTA>
            15 | AE2100      | false | Mail XHeaderName1 2               | <k:KARTA xmlns:k='urn:kartadsl'><ДЕМО>1</ДЕМО></k:KARTA>
            """)
    void theirConditionsPassAndStopTheRightMessages(
            String number, String receiver, boolean reached, String attribute, String payload) throws IOException {
        Imported imported = imported(number);
        XiHeader.Builder header = headerFor(imported);
        if (attribute != null) {
            List<String> parts = List.of(attribute.split(" "));
            header.dynamicConfiguration(
                    DynamicConfiguration.EMPTY.with(SYSTEM + "/" + parts.get(0), parts.get(1), parts.get(2)));
        }

        String copies = imported.route(header, payload);

        assertThat(copies.contains(receiver)).as(copies).isEqualTo(reached);
        assertThat(copies).matches("NO_RECEIVER|.*B[CS]_.*");
    }

    @ParameterizedTest
    @CsvSource({
        "F007,O,Common,18",
        "F007,O,Other,17",
        "F029,O,Common,6",
        "F029,O,Description,5",
        "1010,O,Other,18",
        "1010,X,Common,5"
    })
    void theLargeConditionRoutesByCompanyAndType(String company, String type, String element, int copies)
            throws IOException {
        Imported imported = imported("03");
        String payload = "<p:OrganisationalStructureReplicationRequest xmlns:p='"
                + headerFor(imported).build().senderInterface().namespace()
                + "'><OrganisationalStructure><OrganisationalStructureItem><CompanyCode>" + company
                + "</CompanyCode><TypeCode>" + type
                + "</TypeCode><" + element
                + "/></OrganisationalStructureItem></OrganisationalStructure></p:OrganisationalStructureReplicationRequest>";

        assertThat(imported.route(headerFor(imported), payload).split(" ")).hasSize(copies);
    }

    private static Imported imported(String number) throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return Imported.of(
                    files.filter(file -> file.getFileName().toString().startsWith(number))
                            .findAny()
                            .orElseThrow());
        }
    }

    private static XiHeader.Builder headerFor(Imported imported) {
        XiHeader.Builder header = XiHeader.builder();
        imported.rules().routing().get(0).match().example().forEach(header::set);
        return header;
    }
}
