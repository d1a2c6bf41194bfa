// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.load;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.xiheader.header.HeaderField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Holds the schema that editors use, and the loader, in agreement. */
class RulesSchemaTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final JsonNode TREE = JSON.readTree(RuleSet.class.getResourceAsStream("rules.schema.json"));
    private static final Schema SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(TREE);

    @Test
    void bothKnowTheSameKeys() {
        Map.ofEntries(
                        Map.entry("", RulesReader.FILE),
                        Map.entry("party", RulesReader.PARTY),
                        Map.entry("identifier", RulesReader.IDENTIFIER),
                        Map.entry("sender", RulesReader.SENDER),
                        Map.entry("receiver", RulesReader.RECEIVER),
                        Map.entry("conversion", SettingsReader.CONVERSION),
                        Map.entry("record", SettingsReader.RECORD),
                        Map.entry("alert", RulesReader.ALERT),
                        Map.entry("priorityRule", RulesReader.PRIORITY),
                        Map.entry("priorityMatch", RulesReader.PRIORITY_MATCH),
                        Map.entry("entry", RoutingReader.ENTRY),
                        Map.entry("keep", RoutingReader.KEEP),
                        Map.entry("routingMatch", RoutingReader.MATCH),
                        Map.entry("rule", RoutingReader.RULE),
                        Map.entry("target", RoutingReader.TARGET),
                        Map.entry("condition", RoutingReader.CONDITION),
                        Map.entry("operand", RoutingReader.OPERAND),
                        Map.entry("dynamic", RoutingReader.DYNAMIC),
                        Map.entry("address", RoutingReader.ADDRESS))
                .forEach((name, keys) -> assertThat((name.isEmpty() ? TREE : TREE.at("/definitions/" + name))
                                .get("properties")
                                .propertyNames())
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(keys));
        assertThat(TREE.at("/definitions/header/enum").valueStream().map(JsonNode::asString))
                .containsExactlyElementsOf(
                        HeaderField.ALL.stream().map(HeaderField::parameter).toList());
    }

    @Test
    void bothAcceptAFileWithEveryKey() {
        assertThat(errors(RulesFileFormatTest.EVERYTHING)).isEmpty();
        assertThat(errors(load(RulesFileFormatTest.EVERYTHING).toYaml())).isEmpty();
    }

    @Test
    void bothGiveTheSameVerdictWhenAnyKeyIsRemovedRenamedOrGivenAMap() {
        JsonNode file = json(RulesFileFormatTest.EVERYTHING);
        List<ObjectNode> maps = new ArrayList<>();
        collect(file, maps);
        for (ObjectNode map : maps) {
            for (String key : List.copyOf(map.propertyNames())) {
                JsonNode value = map.remove(key);
                assertSameVerdict(file, "without " + key);
                map.set("other", value);
                assertSameVerdict(file, "with another name for " + key);
                map.remove("other");
                map.putObject(key).putArray("other");
                assertSameVerdict(file, "with a map for " + key);
                map.set(key, value);
            }
        }
        assertThat(maps).hasSizeGreaterThan(25);
    }

    static List<?> errors(String yaml) {
        return SCHEMA.validate(json(yaml));
    }

    private static void assertSameVerdict(JsonNode file, String change) {
        List<Problem> problems = List.of();
        try {
            load(file.toString());
        } catch (RulesException e) {
            // A schema cannot see what one part of the file says about another.
            problems = e.problems().stream()
                    .filter(problem -> !problem.message().matches(".*(not listed|not declared|expects its party).*"))
                    .toList();
        }
        assertThat(SCHEMA.validate(file).isEmpty())
                .as("%s: %s", change, problems)
                .isEqualTo(problems.isEmpty());
    }

    private static JsonNode json(String yaml) {
        return JSON.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml));
    }

    private static void collect(JsonNode node, List<ObjectNode> maps) {
        if (node instanceof ObjectNode map) {
            maps.add(map);
        }
        node.values().forEach(child -> collect(child, maps));
    }
}
