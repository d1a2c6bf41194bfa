// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static io.xiheader.rules.Fixtures.load;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.header.InterfaceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualExamplesTest {
    private static final Pattern YAML = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(
            strings = {"rules.md", "content-conversion.md", "routing.md", "priorities.md", "support.md", "operations.md"
            })
    void everyExampleLoadsAndMeetsTheSchema(String page) throws IOException {
        List<String> examples = examples(page);

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            // A fragment stands in place of the first example's routing.
            String file =
                    example.startsWith("version") ? example : examples.get(0).split("routing:", 2)[0] + example;
            assertThat(load(file).fingerprint()).isNotEqualTo(RuleSet.empty().fingerprint());
            assertThat(RulesSchemaTest.errors(file)).as(file).isEmpty();
        }
    }

    @Test
    void theExplanationIsTheOneThatTheFirstExampleGives() throws IOException {
        Content order = xml("<Order xmlns='urn:example:orders'><Country>CH</Country></Order>");
        InterfaceName rushOrder = new InterfaceName("RushOrder_Out", "urn:example:orders");

        assertThat(page("routing.md"))
                .contains(load(examples("routing.md").get(0))
                        .explain(order().senderInterface(rushOrder).build(), order)
                        .toText());
    }

    private static List<String> examples(String page) throws IOException {
        return YAML.matcher(page(page)).results().map(found -> found.group(1)).toList();
    }

    private static String page(String name) throws IOException {
        return Files.readString(Path.of("..", "docs", name));
    }
}
