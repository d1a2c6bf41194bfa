// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SearchKeysTest {
    private static final String RULES = """
            version: 1
            namespaces: {o: "urn:orders"}
            receivers: [{service: CRM, endpoint: "mock:crm"}]
            routing:
              - match: {senderService: WEB}
                search: {OrderNo: /o:Order/No, Item: //Item, Shop: {header: SenderService}}
                rules: [{when: {xpath: /o:Order/No, exists: true}, to: [CRM]}]
            """;
    private static final String START = "<o:Order xmlns:o='urn:orders'><No> 4711\n</No><Item>a</Item><Item/>";

    private final AtomicInteger passes = new AtomicInteger();

    private static RuleSet load(String text) throws IOException {
        return RuleSet.load(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "rules.yaml");
    }

    private Map<String, List<String>> valuesOf(RuleSet rules, String xml) {
        XiHeader header = XiHeader.builder()
                .messageId(MessageId.random())
                .sender(Address.ofService("WEB"))
                .build();
        Content payload = new Content() {
            @Override
            public InputStream open() {
                passes.incrementAndGet();
                return new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8));
            }

            @Override
            public long size() {
                return xml.length();
            }
        };
        return rules.determine(header, payload, uri -> new byte[0], "").get(0).search();
    }

    @Test
    void keysAreReadInThePassOfTheConditions() throws IOException {
        assertThat(valuesOf(load(RULES), START + "<Item>b</Item><Item>a</Item></o:Order>"))
                .isEqualTo(Map.of("OrderNo", List.of("4711"), "Item", List.of("a", "b"), "Shop", List.of("WEB")));
        assertThat(passes).hasValue(1);
    }

    @Test
    void aKeyTurnsNoMessageAway() throws IOException {
        assertThat(valuesOf(load(RULES), START + "<broken")).containsEntry("OrderNo", List.of("4711"));
        assertThat(valuesOf(load(RULES.replaceFirst("when: .*true}, ", "")), "no XML"))
                .containsOnlyKeys("Shop");
    }

    @Test
    void keysAreWrittenAsTheyWereRead() throws IOException {
        RuleSet rules = load(RULES);

        assertThat(load(rules.toYaml()).routing()).isEqualTo(rules.routing());
    }

    @Test
    void aBadKeyIsNamedWithItsLine() {
        assertThatThrownBy(() -> load(RULES.replace("//Item", "//x:Item"))).hasMessageContaining(":6");
        assertThatThrownBy(() -> load(RULES.replace("OrderNo", "a=b"))).hasMessageContaining("search key 'a=b'");
    }
}
