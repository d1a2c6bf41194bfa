// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import static io.xiheader.rules.Fixtures.UNTOUCHABLE;
import static io.xiheader.rules.Fixtures.bytes;
import static io.xiheader.rules.Fixtures.entry;
import static io.xiheader.rules.Fixtures.order;
import static io.xiheader.rules.Fixtures.outcome;
import static io.xiheader.rules.Fixtures.xml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.rules.RuleSet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionsTest {
    private static final Content ORDER = xml("""
            <x:Order xmlns:x="urn:example:orders" id="7">
              <Country>DE</Country><Empty/><Quote>it's "so" &lt;1</Quote>
              <Item type="A"><Qty>5</Qty></Item><Item type="B"><Qty>200</Qty></Item>
            </x:Order>""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {xpath: /o:Order/Country, equals: DE}                         | true
            {xpath: /o:Order/Country, equals: de}                         | false
            {xpath: /Order/Country, equals: DE}                           | false
            {xpath: /o:Order/Country, equals: [FR, DE]}                   | true
            {xpath: /o:Order/Country, notEquals: [FR, DE]}                | false
            {xpath: //Missing, equals: ""}                                | false
            {xpath: //Missing, notEquals: X}                              | true
            {xpath: //Missing, like: "*"}                                 | false
            {xpath: //Missing, exists: false}                             | true
            {xpath: //Empty, exists: true}                                | true
            {xpath: //Empty, equals: ""}                                  | true
            {xpath: //Quote, equals: 'it''s "so" <1'}                     | true
            {xpath: //Qty, equals: 200}                                   | true
            {xpath: //Qty, notEquals: 200}                                | false
            {xpath: //Qty, equals: 200, multiline: false}                 | false
            {xpath: //Qty, notEquals: 200, multiline: false}              | true
            {xpath: //Qty, equals: 05}                                    | false
            {xpath: //Qty, like: 2++}                                     | true
            {xpath: //Qty, like: 2+}                                      | false
            {xpath: "//Item[Qty > 100]/@type", equals: B}                 | true
            {xpath: "//Item[last()]/@type", equals: B}                    | true
            {xpath: "count(//Item)", equals: 2}                           | true
            {xpath: "count(//Item) > 2", exists: true}                    | false
            {xpath: "sum(//Qty) > 200", exists: true}                     | true
            {xpath: "substring(//Country, 1, 1)", equals: D}              | true
            {xpath: "count(//Item)", exists: true}                        | true
            {xpath: "count(//Missing)", exists: true}                     | false
            {xpath: "number(//Country)", exists: true}                    | false
            {xpath: "string(//Country)", exists: true}                    | true
            {xpath: "string(//Empty)", exists: true}                      | false
            {xpath: "/*/namespace::x", equals: "urn:example:orders"}      | true
            {xpath: "//Item[Qty < '10']/@type", equals: B}                | false
            {xpath: "//Item[Qty < 200]/@type", equals: B}                 | false
            {xpath: "//Item[Qty < 200]/@type", equals: A}                 | true
            {xpath: "//Item[Qty >= 200]/@type", equals: B}                | true
            {xpath: "//Item[Qty >= 200]/@type", equals: A}                | false
            [{xpath: //Qty, like: "2*"}, {xpath: //Qty, like: "9*"}]      | false
            [{xpath: //Qty, like: "2*"}, {xpath: //Qty, like: "2*"}]      | true
            {xpath: "/", like: "*DE*"}                                    | true
            [{xpath: //@type, equals: A}, {xpath: //Qty, equals: 200}]    | true
            {any: [{xpath: //@id, equals: 1}, {all: [{xpath: //@id, equals: 7}, {xpath: "//Qty/..", exists: true}]}]} | true
            """)
    void payloadConditionsHoldAsInPi(String when, boolean holds) {
        assertThat(outcome(rules(when), order(), ORDER)).isEqualTo(holds ? "A" : "ignored");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {header: SenderParty, equals: ACME}                                      | true
            {header: SenderPartyScheme, equals: DUNS}                                | true
            {header: QualityOfService, equals: exactlyonce}                          | true
            {header: MessageId, equals: 0A1B2C3D00004000800000000000ABCD}            | true
            {header: MessageId, like: 0A1B2C3D-*}                                    | true
            {header: SystemAckRequested, equals: false}                              | true
            {header: QueueId, equals: ""}                                            | true
            {header: QueueId, exists: true}                                          | false
            {header: Interface, like: Order+In}                                      | false
            {header: Interface, like: Order+Out}                                     | true
            {dynamic: {namespace: "urn:file", name: FileName}, like: "*.csv"}        | true
            {dynamic: {namespace: "urn:other", name: FileName}, exists: true}        | false
            {dynamic: {namespace: "urn:other", name: FileName}, notEquals: x}        | true
            [{xpath: /a, exists: true}, {header: Interface, equals: Other}]          | false
            {any: [{xpath: /a, exists: true}, {header: Interface, exists: true}]}    | true
            """)
    void whatTheHeaderDecidesNeverOpensThePayload(String when, boolean holds) {
        XiHeader.Builder header = order().sender(new Address(new Party("012345678", "016", "DUNS"), "SHOP"))
                .dynamicConfiguration(DynamicConfiguration.EMPTY.with("urn:file", "FileName", "a.csv"));

        assertThat(outcome(rules(when), header, UNTOUCHABLE)).isEqualTo(holds ? "A" : "ignored");
    }

    @Test
    void anEntrysOwnPrefixWinsOverTheFiles() {
        RuleSet rules =
                entry("namespaces: {o: 'urn:other'}\nrules: [{when: {xpath: '/o:Order', exists: true}, to: A}]");

        assertThat(outcome(rules, order(), xml("<Order xmlns='urn:other'/>"))).isEqualTo("A");
        assertThat(outcome(rules, order(), ORDER)).isEqualTo("NO_RECEIVER");
    }

    @Test
    void allSimplePathsShareOnePassAndAllOthersOneParse() {
        String simple = IntStream.range(0, 20)
                .mapToObj(i -> "- {when: {xpath: //Field" + i + ", equals: x}, to: B}\n")
                .collect(Collectors.joining());
        String others =
                "- {when: {xpath: 'count(//Qty)', equals: 1}, to: B}\n- {when: {xpath: //Qty/.., exists: true}, to: C}\n";
        Generated once = new Generated("<r>", "<Qty/>", 10, "</r>");
        Generated twice = new Generated("<r>", "<Qty/>", 10, "</r>");

        assertThat(outcome(entry("rules:\n- to: A\n" + simple), order(), once)).isEqualTo("A");
        assertThat(outcome(entry("rules:\n" + simple + others), order(), twice)).isEqualTo("C");
        assertThat(List.of(once.opened, twice.opened)).containsExactly(1, 2);
    }

    @Test
    void thePassStopsWhenAllRulesAreDecided() {
        Generated payload = new Generated("<r><a>1</a>", "<item>text</item>", 100_000, "</r>");

        assertThat(outcome(
                        rules("{any: [{xpath: //never, exists: true}, {xpath: /r/a, equals: 1}]}"), order(), payload))
                .isEqualTo("A");
        assertThat(payload.pieces).isLessThan(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"first last", "last first"})
    void aRuleThatIsDecidedEarlyDoesNotEndThePassForTheOthers(String names) {
        RuleSet rules = entry("""
                rules:
                  - {when: {xpath: /r/%s, exists: true}, to: A}
                  - {when: {xpath: /r/%s, exists: true}, to: B}
                """.formatted((Object[]) names.split(" ")));
        Generated payload = new Generated("<r><first/>", "<x/>", 10, "<last/></r>");

        assertThat(outcome(rules, order(), payload)).isEqualTo("A B");
        assertThat(payload.opened).isOne();
    }

    @Test
    void noTreeIsBuiltWhereASimplePathDecides() {
        Generated huge = new Generated("<r><a/>", "x".repeat(1000), Integer.MAX_VALUE, "</r>");

        assertThat(outcome(
                        rules("{any: [{xpath: 'count(/r)', equals: 1}, {xpath: /r/a, exists: true}]}"), order(), huge))
                .isEqualTo("A");
    }

    @Test
    void aPayloadThatCannotBeReadIsNotBlamedOnItsSender() {
        Content failing = new Content() {
            @Override
            public InputStream open() {
                return new BrokenInputStream(() -> new IOException("the disk failed"));
            }

            @Override
            public long size() {
                return 1;
            }
        };

        assertThatThrownBy(() -> rules("{xpath: /r, exists: true}").determine(order().build(), failing))
                .isInstanceOf(UncheckedIOException.class)
                .hasRootCauseMessage("the disk failed");
    }

    @ParameterizedTest
    @CsvSource({"1200, ignored", "1201, A"})
    void aValueDiffersFromALongConstantByItsLastCharacter(int length, String expected) {
        RuleSet rules = rules("{xpath: \"/r[. != '" + "x".repeat(1200) + "']\", exists: true}");

        assertThat(outcome(rules, order(), xml("<r>" + "x".repeat(length) + "</r>")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/r", "/r[@id = 1 and not(@test)]"})
    void whatAStartTagDecidesDoesNotWaitForTheEndTag(String path) {
        Generated payload = new Generated("<r id='1'>", "<item>text</item>", 100_000, "</r>");

        assertThat(outcome(rules("{xpath: '" + path + "', exists: true}"), order(), payload))
                .isEqualTo("A");
        assertThat(payload.pieces).isLessThan(1000);
    }

    @Test
    void aLongValueIsComparedToItsEnd() {
        Generated payload = new Generated("<r>start", "x".repeat(1000), 3000, "end</r>");

        assertThat(outcome(rules("{xpath: /r, like: start*end}"), order(), payload))
                .isEqualTo("A");
        assertThat(outcome(rules("{xpath: /r, equals: start" + "x".repeat(995) + "}"), order(), payload))
                .isEqualTo("ignored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//b", "//b/.."})
    void aPayloadThatIsNotWellFormedIsAnErrorThatSaysWhere(String path) {
        RuleSet rules = rules("{xpath: " + path + ", exists: true}");

        assertThatThrownBy(() -> rules.determine(order().build(), xml("<a>\n<c>\n</a>")))
                .hasMessageContainingAll("routing entry 'orders'", path, "line 3, column");
        for (Content bad : List.of(
                Content.EMPTY,
                xml("a;b"),
                xml("<a>"),
                xml("<a>&nbsp;</a>"),
                xml("<a/><a/>"),
                xml("<?xml version='1.0' encoding='nonsense'?><a/>"),
                xml("<a>".repeat(2000)),
                Content.of("<a>ü</a>".getBytes(StandardCharsets.ISO_8859_1)),
                Content.of(new byte[] {0, 1, 2, 3, 4}))) {
            assertThat(outcome(rules, order(), bad)).isEqualTo("PAYLOAD_NOT_WELL_FORMED");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a", "string(/a)"})
    void aDoctypeIsSkippedAndNoEntityIsResolved(String path, @TempDir Path folder) throws IOException {
        String file =
                Files.writeString(folder.resolve("entity"), "secret").toUri().toString();
        RuleSet rules = rules("{xpath: '" + path + "', equals: secret}");

        assertThat(outcome(rules, order(), xml("<!DOCTYPE a SYSTEM '" + file + "'><a>secret</a>")))
                .isEqualTo("A");
        for (String entity : List.of("SYSTEM '" + file + "'", "'secret'")) {
            assertThat(outcome(rules, order(), xml("<!DOCTYPE a [<!ENTITY e " + entity + ">]><a>&e;</a>")))
                    .isEqualTo("PAYLOAD_NOT_WELL_FORMED");
        }
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,\uFEFF", "UTF-16,''", "ISO-8859-1,''", "windows-1252,''"})
    void aPayloadIsReadInItsDeclaredEncoding(String encoding, String mark) {
        String text = mark + "<?xml version='1.0' encoding='" + encoding + "'?><a>Köln</a>";

        assertThat(outcome(
                        rules("{xpath: /a, equals: Köln}"),
                        order(),
                        Content.of(text.getBytes(Charset.forName(encoding)))))
                .isEqualTo("A");
    }

    @ParameterizedTest
    @CsvSource({"//b, UTF-8, 0", "//b, UTF-8, 9000", "//b/.., UTF-8, 9000", "//b, US-ASCII, 0"})
    void aByteThatTheEncodingLacksIsReportedWhereItStands(String path, String encoding, int lines) {
        String text = "<?xml version='1.0' encoding='" + encoding + "'?>\r\n" + "\n".repeat(lines) + "<a>Köln</a>";
        Content payload = Content.of(text.getBytes(StandardCharsets.ISO_8859_1));

        assertThatThrownBy(() -> rules("{xpath: " + path + ", exists: true}").determine(order().build(), payload))
                .hasMessageContaining(
                        "line " + (lines + 2) + ", column 5: the bytes there are no " + encoding + " text");
    }

    @Test
    void aPayloadTooLargeForATreeIsRefusedUnread() {
        Generated huge = new Generated("<r>", "x".repeat(1000), Integer.MAX_VALUE, "</r>");

        assertThat(outcome(rules("{xpath: 'count(/r)', equals: 1}"), order(), huge))
                .isEqualTo("PAYLOAD_TOO_LARGE");
        assertThat(huge.opened).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {11, 300})
    void anXPathMayHaveManyGroupsAndOperators(int groups) {
        String alternatives = IntStream.rangeClosed(1, groups)
                .mapToObj(i -> "(starts-with(plant, 'P" + i + "-'))")
                .collect(Collectors.joining(" or "));
        RuleSet rules = rules("{xpath: \"/r[" + alternatives + "]\", exists: true}");
        Content last = Content.of(("<r><plant>P" + groups + "-x</plant></r>").getBytes(StandardCharsets.UTF_8));

        assertThat(outcome(rules, order(), last)).isEqualTo("A");
        assertThat(System.getProperty("jdk.xml.xpathExprGrpLimit")).isNull();
    }

    @Test
    void anXPathThatOverflowsTheStackIsRefusedWithTheRules() {
        assertThatThrownBy(() -> rules("{xpath: " + "(".repeat(50_000) + "1" + ")".repeat(50_000) + ", exists: true}"))
                .hasMessageContaining("cannot be used");
    }

    static RuleSet rules(String when) {
        return entry("noReceiver: ignore\nrules:\n- to: A\n  when: " + when);
    }

    /** A payload that is made up while it is read. */
    static final class Generated implements Content {
        private final byte[] start;
        private final byte[] piece;
        private final long count;
        private final byte[] end;
        int opened;
        long pieces;

        Generated(String start, String piece, long count, String end) {
            this.start = bytes(start);
            this.piece = bytes(piece);
            this.count = count;
            this.end = bytes(end);
        }

        @Override
        public InputStream open() {
            opened++;
            pieces = 0;
            return new InputStream() {
                private ByteArrayInputStream current = new ByteArrayInputStream(start);

                @Override
                public int read() {
                    return current().read();
                }

                @Override
                public int read(byte[] into, int offset, int length) {
                    return current().read(into, offset, length);
                }

                private ByteArrayInputStream current() {
                    if (current.available() == 0 && pieces <= count) {
                        current = new ByteArrayInputStream(pieces++ < count ? piece : end);
                    }
                    return current;
                }
            };
        }

        @Override
        public long size() {
            return start.length + piece.length * count + end.length;
        }
    }
}
