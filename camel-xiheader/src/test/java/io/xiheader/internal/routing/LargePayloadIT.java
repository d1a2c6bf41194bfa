// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Content;
import io.xiheader.rules.RuleSet;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargePayloadIT {
    @Test
    void payloadsOf100MegabytesAreRoutedInASmallHeap() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargePayloadIT.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .endsWith("A", "A", "A", "A");
        assertThat(process.waitFor()).isZero();
    }

    public static void main(String[] args) {
        RuleSet rules = ConditionsTest.rules(
                "[{xpath: /r, notEquals: x}, {xpath: '//item[qty=0]/@id', exists: false}, {xpath: /r/last, equals: 1}]");
        String items = "<item id='1'><qty>5</qty><text>0123456789</text></item>".repeat(20);
        String text = "x".repeat(1000);
        for (List<String> parts : List.of(
                List.of("", items, ""),
                List.of("<file>", text, "</file>"),
                List.of("<![CDATA[", text, "]]>"),
                List.of("<!--", text, "-->"))) {
            Content payload = new ConditionsTest.Generated(
                    "<r>" + parts.get(0), parts.get(1), 105_000, parts.get(2) + "<last>1</last></r>");
            System.out.println(outcome(rules, order(), payload));
        }
    }
}
