// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.content.Content;
import io.xiheader.internal.match.Like;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The streaming pass against the JDK's XPath on a tree, with generated paths and documents. */
class StreamingTest {
    private static final Map<String, String> NAMESPACES = Map.of("n", "urn:n");

    private final Random random = new Random(Long.getLong("seed", 3));

    @Test
    void streamingGivesTheSameAnswersAsTheTree() {
        int streamed = 0;
        int held = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 250); round++) {
            Query streaming = new Query();
            Query reference = new Query();
            Map<Query.Question, Query.Question> pairs = new LinkedHashMap<>();
            while (pairs.size() < 12) {
                PayloadPath path = PayloadPath.compile(path(), NAMESPACES);
                for (int i = 0; i < 2 && path.isStreamed(); i++) {
                    boolean firstOnly = random.nextInt(4) == 0;
                    Check check = check();
                    int values = round % 2 * 3;
                    pairs.put(
                            streaming.ask(path, firstOnly, check, values),
                            reference.ask(path.onTree(), firstOnly, check, values));
                }
            }
            for (int i = 0; i < 4; i++) {
                String document = element(0);
                Content payload = Content.of(document.getBytes(StandardCharsets.UTF_8));
                Query.Answers whole = streaming.on(payload);
                Query.Answers tree = reference.on(payload);
                for (var pair : pairs.entrySet()) {
                    Query.Question question = pair.getKey();
                    Query.Answers early = streaming.on(payload);
                    early.read(question, () -> early.knows(question));
                    whole.read(question, () -> false);
                    tree.read(pair.getValue(), () -> false);
                    boolean holds = tree.holds(pair.getValue());

                    assertThat(List.of(whole.holds(question), early.holds(question), whole.values(question)))
                            .as("%s on %s", question.path(), document)
                            .isEqualTo(List.of(holds, holds, tree.values(pair.getValue())));
                    streamed++;
                    held += holds ? 1 : 0;
                }
            }
        }
        assertThat(held).as("questions that held").isBetween(streamed / 10, streamed * 9 / 10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /n:Order/Head[(a="1" or a="2") and b='X']   | true
            //Item[@type='A'][Qty > 100]/@id            | true
            Order/Позиция[2]/text()                     | true
            /*[local-name()='Order']/n:*[not(Deleted)]  | true
            /a[b][./c][.='x'][not(d)]//e                | true
            / a [ b = 1 ] / @ c                         | true
            /a[b//c]                                    | false
            /a[b < 'x']                                 | false
            /Order/Item[last()]                         | false
            /Order/Item/../Head                         | false
            //a[b]//c                                   | false
            /Order[contains(Note, 'x')]                 | false
            count(//Item) > 3                           | false
            /child::Order                               | false
            """)
    void simplePathsAreStreamedAndOthersAreNot(String path, boolean streamed) {
        assertThat(PayloadPath.compile(path, NAMESPACES).isStreamed()).isEqualTo(streamed);
    }

    @Test
    void predicatesAreStreamedTwentyDeepAndAnyNumberInARow() {
        assertThat(StepParser.parse("/a" + "[a".repeat(20) + "]".repeat(20), NAMESPACES))
                .isNotEmpty();
        assertThat(StepParser.parse("/a" + "[a".repeat(21) + "]".repeat(21), NAMESPACES))
                .isEmpty();
        assertThat(StepParser.parse("/a" + "[a]".repeat(30), NAMESPACES)).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/a[b", "/a[(b]", "/a[not(b]", "/a[]", "/a[b=]", "/a/", "/a]"})
    void aBrokenPathIsRefusedThoughItStartsAsASimpleOne(String path) {
        assertThatThrownBy(() -> PayloadPath.compile(path, NAMESPACES)).hasMessageContaining("cannot be used");
    }

    @Test
    void valuesComeInTheOrderOfTheDocument() {
        Query query = new Query();
        Query.Question question = query.ask(PayloadPath.compile("//@*", NAMESPACES), false, new Check.Exists(), 4);
        Query.Answers answers =
                query.on(Content.of("<r a='1' b='2'><c d='3' e='4' f='5'/></r>".getBytes(StandardCharsets.UTF_8)));

        answers.read(question, () -> false);

        assertThat(answers.values(question)).containsExactly("1", "2", "3", "4");
    }

    @Test
    void onlyTheStartOfALongValueIsKept() {
        Query query = new Query();
        Query.Question question = query.ask(PayloadPath.compile("/r", NAMESPACES), false, new Check.Exists(), 1);
        String part = "<a>" + "x".repeat(700) + "</a>";
        Query.Answers answers =
                query.on(Content.of(("<r>" + part.repeat(3) + "</r>").getBytes(StandardCharsets.UTF_8)));

        answers.read(question, () -> false);

        assertThat(answers.values(question)).containsExactly("x".repeat(1000));
    }

    @Test
    void aPassThatStoppedEarlyLeavesOtherQuestionsOpen() {
        Query query = new Query();
        Query.Question first = query.ask(PayloadPath.compile("/r/a", NAMESPACES), false, new Check.Exists(), 0);
        Query.Question last = query.ask(PayloadPath.compile("/r/b", NAMESPACES), false, new Check.Exists(), 0);
        Query.Answers answers = query.on(Content.of("<r><a/><b/></r>".getBytes(StandardCharsets.UTF_8)));

        answers.read(first, () -> answers.knows(first));
        assertThat(answers.knows(last)).isFalse();

        answers.read(last, () -> false);
        assertThat(answers.holds(last)).isTrue();
    }

    private String path() {
        StringBuilder path = new StringBuilder();
        for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
            path.append(pick("/", "/", "//")).append(step(0));
        }
        return path + pick("", "", "", "", "/@x", "/@*", "/@n:x", "//@x", "/text()", "//text()");
    }

    private String step(int nesting) {
        String step = pick("a", "a", "b", "n:a", "*", "*", "n:*", "*[local-name()='a']")
                + pick("", "", "", "", "", "[1]", "[2]");
        return nesting < 2 && random.nextInt(4) == 0 ? step + "[" + predicate(nesting + 1) + "]" : step;
    }

    private String predicate(int nesting) {
        return switch (random.nextInt(nesting < 2 ? 8 : 5)) {
            case 5 -> "not(" + predicate(nesting + 1) + ")";
            case 6 -> predicate(nesting + 1) + " or " + predicate(nesting + 1);
            case 7 -> "(" + predicate(nesting + 1) + ") and " + predicate(nesting + 1);
            default ->
                pick("@x", "@x", ".", "text()", step(nesting), step(nesting) + "/@x", "./" + step(nesting) + "/b")
                        + pick("", "", "='1'", "=\"\"", "!='1'", "=1", " != 2", ">1", "<=2");
        };
    }

    private Check check() {
        return switch (random.nextInt(3)) {
            case 0 -> new Check.Exists();
            case 1 -> new Check.OneOf(Set.of(pick("1", "", "12"), "x"));
            default -> new Check.LikeAny(List.of(new Like(pick("1*", "*2", "+", "*1*2*"))));
        };
    }

    private String element(int depth) {
        String name = pick("a", "a", "b", "p:a");
        StringBuilder xml = new StringBuilder("<" + name)
                .append(depth == 0 ? " xmlns:p='urn:n'" : pick("", "", "", "", "", " xmlns='urn:n'", " xmlns=''"))
                .append(pick("", " x='1'", " x='2'", " x=''", " p:x='1'"))
                .append('>');
        for (int children = depth == 0 ? 5 : random.nextInt(4); children > 0; children--) {
            xml.append(
                    depth < 4 && random.nextInt(3) > 0
                            ? element(depth + 1)
                            : pick(
                                    "1",
                                    "1",
                                    "2",
                                    "x",
                                    " ",
                                    "&#49;",
                                    "<![CDATA[2]]>",
                                    "<![CDATA[]]>",
                                    "<!--1-->",
                                    "<?p 1?>"));
        }
        return xml + "</" + name + ">";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
