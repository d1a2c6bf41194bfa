// SPDX-License-Identifier: Apache-2.0
package io.xiheader.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.component.Step;
import io.xiheader.component.XiHeaderComponent;
import io.xiheader.header.HeaderField;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.tooling.model.BaseOptionModel;
import org.apache.camel.tooling.model.ComponentModel;
import org.apache.camel.tooling.model.JsonMapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The metadata that editors read, and the manual's tables of it. -Dxiheader.updateManual=true rewrites the tables. */
class CatalogTest {
    private String json;
    private ComponentModel model;

    @BeforeEach
    void readMetadata() throws IOException {
        try (InputStream in =
                XiHeaderComponent.class.getResourceAsStream("/META-INF/io/xiheader/component/xiheader.json")) {
            json = new String(in.readAllBytes(), UTF_8);
        }
        model = JsonMapper.generateComponentModel(json);
    }

    @Test
    void anEditorAcceptsOurUrisAndCatchesAMisspeltOption() {
        DefaultCamelCatalog catalog = new DefaultCamelCatalog();
        catalog.addComponent("xiheader", XiHeaderComponent.class.getName(), json);

        assertThat(List.of(
                        "xiheader:determine",
                        "xiheader:queue:main?workers=4&syncTimeout=30s",
                        "xiheader:read?format=hdr",
                        "xiheader:read?format=json&jsonRoot=Order&jsonNamespace=urn:orders",
                        "xiheader:read?conversion=classpath:statement.yaml",
                        "xiheader:write?format=json&jsonArrays=Item&jsonTypes=Number:string",
                        "xiheader:write?format=soap&soapAction=urn:order",
                        "xiheader:write?format=idoc&systemId=ERP&client=100",
                        "xiheader:map:class:com.acme.Sign",
                        "xiheader:server:/xi?port=8081"))
                .allMatch(uri -> catalog.validateEndpointProperties(uri, true).isSuccess());
        assertThat(catalog.validateEndpointProperties("xiheader:map:file:mappings/order.mmap?Plant=1000")
                        .isSuccess())
                .as("a mapping's parameters are no options")
                .isTrue();
        assertThat(catalog.validateEndpointProperties("xiheader:queue:main?wokers=4", true)
                        .getUnknown())
                .containsExactly("wokers");
        assertThat(catalog.validateEndpointProperties("xiheader:read?format=edifact")
                        .getInvalidEnum())
                .containsKey("format");
    }

    @Test
    void theManualListsTheOptionsOfEndpointsAndComponent() throws IOException {
        List<ComponentModel.EndpointOptionModel> ofEndpoints = model.getEndpointParameterOptions().stream()
                .filter(option -> !steps(option).isEmpty())
                .toList();
        Set<String> shared = model.getEndpointOptions().stream()
                .map(BaseOptionModel::getName)
                .collect(Collectors.toSet());

        assertTable(
                "docs/endpoints.md",
                "| Option | Steps | Default | Meaning |",
                ofEndpoints.stream()
                        .sorted(Comparator.comparing(CatalogTest::steps).thenComparing(BaseOptionModel::getName))
                        .map(option ->
                                row(option.getName(), steps(option), defaultOf(option), option.getDescription())));
        assertTable(
                "docs/endpoints.md",
                "| Option | Default | Meaning |",
                model.getComponentOptions().stream()
                        .filter(option -> !shared.contains(option.getName())
                                && !option.getName().matches("autowiredEnabled|healthCheck.*"))
                        .filter(option -> !option.getJavaType().endsWith("Options"))
                        .sorted(Comparator.comparing(BaseOptionModel::getName))
                        .map(option -> row(option.getName(), defaultOf(option), option.getDescription())));
    }

    @Test
    void theManualListsTheHeaders() throws IOException {
        assertTable(
                "docs/headers.md",
                "| Exchange header | Constant | Mapping parameter | Meaning |",
                model.getEndpointHeaders().stream()
                        .flatMap(header -> HeaderField.byName(header.getName())
                                .map(field -> row(
                                        header.getName(),
                                        "`" + field + "`",
                                        "`" + field.parameter() + "`",
                                        header.getDescription()))
                                .stream()));
        assertTable(
                "docs/headers.md",
                "| Exchange header | Type | Meaning |",
                model.getEndpointHeaders().stream()
                        .filter(header -> HeaderField.byName(header.getName()).isEmpty())
                        .map(header -> row(
                                header.getName(),
                                "`" + header.getJavaType().replaceAll("([a-z]+\\.)+", "") + "`",
                                header.getDescription())));
    }

    private static String steps(BaseOptionModel option) {
        List<String> labels = List.of(String.valueOf(option.getLabel()).split(","));
        return Stream.of(Step.values()).map(Step::name).filter(labels::contains).collect(Collectors.joining(", "));
    }

    private static String defaultOf(BaseOptionModel option) {
        return option.getDefaultValue() == null ? "" : "`" + option.getDefaultValue() + "`";
    }

    private static String row(String name, String... cells) {
        return "| `" + name + "` | " + String.join(" | ", cells) + " |";
    }

    private static void assertTable(String page, String head, Stream<String> rows) throws IOException {
        Path file = Manual.ROOT.resolve(page);
        String text = Files.readString(file);
        String rule = head.replaceAll("[^|]+", "---");
        String expected = head + "\n" + rule + "\n" + rows.collect(Collectors.joining("\n", "", "\n"));
        Matcher table = Pattern.compile(Pattern.quote(head) + "\n(?:\\|.*\n)*+").matcher(text);
        assertThat(table.find()).as(head).isTrue();
        if (Boolean.getBoolean("xiheader.updateManual")) {
            Files.writeString(file, table.replaceFirst(Matcher.quoteReplacement(expected)));
        } else {
            assertThat(table.group()).isEqualTo(expected);
        }
    }
}
