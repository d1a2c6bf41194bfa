// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.mapping.ValueMappings.Identifier;
import io.xiheader.internal.mapping.values.ValueTable;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueMappingsTest extends MappingTestSupport {
    private static final String HEADER = "group,agency,scheme,value\n";
    private static final Identifier SHOP = new Identifier("", "SHOP", "City");
    private static final Identifier ERP = new Identifier("", "ERP", "ORT");

    private static ValueMappings read(byte[] csv) throws IOException {
        return ValueTable.read(List.of(MappingResource.holding(csv, Map.of(), ValueTable.class.getClassLoader())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "k,SHOP,City,Köln\nk,ERP,ORT,007",
                "\uFEFFsep=;\r\nCities, as of May\r\n\r\nGroup;Agency;Scheme;Value;;\r\nk;SHOP;City;\"Köln\";;\r\n;;;;;\r\nk;ERP;ORT;007;;\r\n",
                "value\tnote\tschema\tagency\tgroup\tcontext\nKo\u0308ln\t\tCity\tSHOP\tk\t\n007\tx\tORT\tERP\tk\thttp://sap.com/xi/XI\n",
                "group, agency, scheme, value\nk, SHOP, City, Köln\nk, ERP, ORT, 007\n"
            })
    void eachWayOfSavingGivesTheSameValuesInBothDirections(String csv) throws IOException {
        for (byte[] bytes :
                List.of(csv.getBytes(UTF_8), csv.replace("\uFEFF", "").getBytes(StandardCharsets.UTF_16))) {
            assertThat(read(bytes).map(SHOP, "Köln", ERP)).contains("007");
            assertThat(read(bytes).map(ERP, "007", SHOP)).contains("Köln");
            assertThat(read(bytes).map(ERP, "7", SHOP)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k,SHOP,City,Köln | not UTF-8",
                ",SHOP,City,x | group is empty",
                "k,SHOP,City,1,5 | more cells",
                "k,SHOP,City | ends before",
                "k,SHOP,EAN,4.01235E+12 | rounded",
                "k,SHOP,City,\"open | unclosed"
            })
    void whatIsAmbiguousIsRefusedWithItsLine(String row, String reason) {
        assertThatThrownBy(() -> read((HEADER + row + "\n").getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContainingAll("line 2", reason);
    }

    @Test
    void aBlankIsAValueAndTwoAnswersAreAnError() throws IOException {
        ValueMappings values =
                read((HEADER + "a,SHOP,City,A\na,ERP,ORT, \nb,SHOP,City,B\nb,ERP,ORT, \n").getBytes(UTF_8));

        assertThat(values.map(SHOP, "A", ERP)).contains(" ");
        assertThatThrownBy(() -> values.map(ERP, " ", SHOP)).hasMessageContaining("several values in SHOP/City: A, B");
    }

    @Test
    void aChangedFileComesIntoForceAndABrokenOneDoesNot() throws Exception {
        write("v.csv", HEADER + "k,ERP,ORT,old\nk,SHOP,City,A\n");
        start("valueMappings: v.csv", routes -> {});
        String uri = stylesheet(
                "a.xsl",
                "1.0",
                "xmlns:vm='com.sap.aii.mapping.value.api.XIVMService'",
                asText("<xsl:value-of select=\"vm:executeMapping('SHOP', 'City', 'A', 'ERP', 'ORT')\"/>"));

        Files.setLastModifiedTime(write("v.csv", "broken"), FileTime.fromMillis(1000));
        assertThat(text(uri, "<o/>")).isEqualTo("old");

        write("v.csv", HEADER + "k,ERP,ORT,newer\nk,SHOP,City,A\n");
        await().atMost(Duration.ofSeconds(30)).until(() -> text(uri, "<o/>").equals("newer"));
        assertThat(RuleSet.load(component.rulesSource().current().toYaml().getBytes(UTF_8), "copy")
                        .valueMappings())
                .containsExactly("v.csv");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "k,SHOP,City,A/k,ERP,ORT,new/ | old",
                "m,SHOP,City,B/k,SHOP,City,A/k,ERP,ORT,ne | old",
                "n,SHOP,City,C/k,SHOP,City,A/k,ERP,ORT,new/ | old",
                "k,SHOP,City,A/k,ERP,ORT,new/m,SHOP,City,B/m,ERP,ORT,0 | old",
                "k,SHOP,City,A/k,ERP,ORT,new/m,SHOP,City,B | new",
                "k,SHOP,City,A/k,ERP,ORT,new/m,SHOP,City,B/m,ERP,ORT,007/ | new"
            })
    void aVersionThatMayBeCutOffWaitsLonger(String rows, String afterASecond) throws Exception {
        write("v.csv", HEADER + "k,SHOP,City,A\nk,ERP,ORT,old\nm,SHOP,City,B\n");
        start("valueMappings: v.csv", routes -> {});
        String uri = stylesheet(
                "a.xsl",
                "1.0",
                "xmlns:vm='com.sap.aii.mapping.value.api.XIVMService'",
                asText("<xsl:value-of select=\"vm:executeMapping('SHOP', 'City', 'A', 'ERP', 'ORT')\"/>"));
        assertThat(text(uri, "<o/>")).isEqualTo("old");
        Path file = write("v.csv", HEADER + rows.replace('/', '\n'));

        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(1)));
        assertThat(text(uri, "<o/>")).isEqualTo(afterASecond);
        write("rules.yaml", "version: 1\nvalueMappings: v.csv # changed\n");
        component.rulesSource().reloadNow();
        assertThat(text(uri, "<o/>")).isEqualTo(afterASecond);

        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(10)));
        assertThat(text(uri, "<o/>")).startsWith("ne");
    }
}
