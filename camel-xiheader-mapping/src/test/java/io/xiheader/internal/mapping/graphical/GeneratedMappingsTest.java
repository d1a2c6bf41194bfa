// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import static io.xiheader.internal.mapping.graphical.Box.call;
import static io.xiheader.internal.mapping.graphical.Box.constant;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.graphical.model.MappingXml;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The real evaluator must agree with the obvious one, under each reading. */
class GeneratedMappingsTest {
    private static final List<String> PATHS =
            List.of("/In/V", "/In/A", "/In/A/V", "/In/A/B", "/In/A/B/V", "/In/A/B/C/V");

    @TempDir
    Path folder;

    private Random random;

    @Test
    void agreesWithTheObviousEvaluator() throws IOException {
        int decided = 0;
        for (int seed = 0; seed < Integer.getInteger("mappings", 200); seed++) {
            random = new Random(seed);
            List<Draft.Field> fields = fields(2);
            Draft draft = new Draft(folder).out(fields.toArray(Draft.Field[]::new));
            boolean empty = random.nextBoolean();
            boolean consume = random.nextBoolean();
            boolean repeat = random.nextBoolean();
            Mapping undecided = draft.load();
            Mapping chosen = draft.option("reading.missingContext", empty ? "empty" : "skip")
                    .option("reading.emptyParent", consume ? "consume" : "keep")
                    .option("reading.unequalContexts", repeat ? "repeat" : "empty")
                    .load();
            for (int i = 0; i < 8; i++) {
                String document = "<In>" + content("ABC") + "</In>";
                Element root = MappingXml.parse(document.getBytes(StandardCharsets.UTF_8), "");
                assertThat(run(chosen, document))
                        .as("seed %d, %b %b: %s on %s", seed, empty, repeat, fields, document)
                        .isEqualTo(new ObviousEvaluator(root, empty, consume, repeat).evaluate(fields));

                // Where all readings agree, a run without options gives their result or names an option.
                List<String> readings = IntStream.range(0, 8)
                        .mapToObj(n -> new ObviousEvaluator(root, n < 4, n % 4 < 2, n % 2 == 0).evaluate(fields))
                        .distinct()
                        .toList();
                String result = run(undecided, document);
                if (readings.size() == 1 && !result.equals("open")) {
                    decided++;
                    assertThat(result)
                            .as("seed %d, no reading: %s on %s", seed, fields, document)
                            .isEqualTo(readings.get(0));
                }
            }
        }
        assertThat(decided).isGreaterThan(500);
    }

    private static String run(Mapping mapping, String document) throws IOException {
        try {
            return Draft.run(mapping, new MappingRun(XiHeader.EMPTY), document).replaceAll("^<Out/?>|</Out>$", "");
        } catch (MappingException e) {
            return e.getMessage().contains("reading.")
                    ? "open"
                    : e.getMessage().contains("must occur") ? "fails" : e.getMessage();
        }
    }

    private String content(String levels) {
        StringBuilder xml = new StringBuilder();
        for (int i = pick(0, 1, 1, 1, 2, 3); i > 0; i--) {
            xml.append("<V>").append(pick("a", "a", "b", "cc", "")).append("</V>");
        }
        for (int i = levels.isEmpty() ? 0 : pick(0, 1, 1, 2, 3); i > 0; i--) {
            xml.append("<%s>%s</%1$s>".formatted(levels.charAt(0), content(levels.substring(1))));
        }
        return xml.toString();
    }

    private List<Draft.Field> fields(int depth) {
        return IntStream.range(0, 1 + random.nextInt(2))
                .mapToObj(i -> new Draft.Field(
                        "F" + depth + i,
                        random.nextInt(12) == 0 ? 1 : 0,
                        pick(1, 2, Draft.MANY, Draft.MANY),
                        argument(random.nextInt(4)),
                        depth > 0 && random.nextBoolean() ? fields(depth - 1) : List.of()))
                .toList();
    }

    private Box argument(int depth) {
        return switch (random.nextInt(10)) {
            case 0 -> constant("k");
            case 1 -> call("CopyValue", source()).with("nnumber", "1");
            default -> queue(depth);
        };
    }

    /** A queue that depends on the document. */
    private Box queue(int depth) {
        if (depth == 0) {
            return source();
        }
        int below = depth - 1;
        String path = PATHS.get(random.nextInt(PATHS.size()));
        Box same = source(path);
        return switch (random.nextInt(12)) {
            case 0 -> call("concat", queue(below), argument(below));
            case 1 -> call("concat", argument(below), queue(below));
            case 2 -> call(pick("iF", "iFS"), argument(below), condition(below), argument(below));
            case 3 -> call("ifWithoutElse", condition(below), argument(below)).with("keepss", pick("true", "false"));
            case 4 -> call("createIf", condition(below));
            case 5 -> call("mapWithDefault", queue(below)).with("default_value", "D");
            case 6 -> call(pick("removeContexts", "collapseContexts"), queue(below));
            case 7 -> call("SplitByValue", queue(below)).with("type", pick("0", "1", "2"));
            case 8 -> call(pick("count", "index", "length"), queue(below));
            case 9 -> call("sort", source());
            case 10 -> call("formatByExample", call("sort", same), source(path));
            default -> call("useOneAsMany", call("count", same), same, source(path));
        };
    }

    private Box condition(int depth) {
        return random.nextBoolean() ? call("exists", queue(depth)) : call("stringEquals", queue(depth), constant("a"));
    }

    private Box source() {
        return source(PATHS.get(random.nextInt(PATHS.size())));
    }

    private Box source(String path) {
        int end = path.indexOf('/', 1 + random.nextInt(path.length() * 2));
        return end < 0 ? Box.source(path) : Box.source(path).with("context", path.substring(0, end));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
