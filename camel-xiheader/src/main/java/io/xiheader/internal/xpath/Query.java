// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import io.xiheader.content.Content;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import javax.xml.xpath.XPathEvaluationResult;
import javax.xml.xpath.XPathNodes;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/**
 * Questions about payloads. One thread asks them all; after that any number of threads can get {@link Answers}. Each
 * distinct path is evaluated once: the simple ones together in one streaming pass, the others on one shared tree.
 */
public final class Query {
    private final PathNode root = new PathNode();
    private final Map<Key, Selection> selections = new HashMap<>();
    private int checks;

    /** A streamed path is known by its steps, and any other by its text. */
    private record Key(Object path, boolean firstOnly) {}

    /** A handle on something that was asked. */
    public static final class Question {
        private final PayloadPath path;
        private final Selection selection;
        private final int check;
        private final boolean exists;

        private Question(PayloadPath path, Selection selection, int check, boolean exists) {
            this.path = path;
            this.selection = selection;
            this.check = check;
            this.exists = exists;
        }

        public PayloadPath path() {
            return path;
        }
    }

    /**
     * Asks whether a node that the path selects passes the check.
     *
     * @param firstOnly whether to look at the first node alone
     * @param values how many distinct texts {@link Answers#values} shall give
     */
    public Question ask(PayloadPath path, boolean firstOnly, Check check, int values) {
        List<LocationStep> folded = firstOnly || values > 0 ? List.of() : fold(path.steps(), check);
        List<LocationStep> steps = folded.isEmpty() ? path.steps() : folded;
        Key key = new Key(path.isStreamed() ? steps : path.toString(), firstOnly);
        Selection selection = selections.computeIfAbsent(key, absent -> {
            Selection created = new Selection(firstOnly);
            if (path.isStreamed()) {
                root.add(steps, created, () -> checks++);
            }
            return created;
        });
        selection.kept = firstOnly ? 1 : Math.max(selection.kept, values);
        int number = selection.add(folded.isEmpty() ? check : new Check.Exists(), () -> checks++);
        return new Question(path, selection, number, check instanceof Check.Exists);
    }

    /**
     * Turns {@code a[p]/b = x} into {@code a[p and b = x]}, so that many conditions on one kind of element read each of
     * its values once. Empty if the path has no such form.
     */
    private static List<LocationStep> fold(List<LocationStep> steps, Check check) {
        int at = 0;
        while (at < steps.size() && !steps.get(at).waits()) {
            at++;
        }
        if (at == steps.size() || steps.stream().skip(at + 1).anyMatch(LocationStep::deep)) {
            return List.of();
        }
        LocationStep.Filter own = Objects.requireNonNull(steps.get(at).filter());
        LocationStep.Filter rest = new LocationStep.Some(steps.subList(at + 1, steps.size()), check);
        List<LocationStep> folded = new ArrayList<>(steps.subList(0, at));
        folded.add(steps.get(at).withFilter(new LocationStep.Junction(true, List.of(own, rest))));
        return folded;
    }

    /** Reads nothing yet. */
    public Answers on(Content payload) {
        return new Answers(payload);
    }

    /** What is known about one payload so far. For one thread, which closes it. */
    public final class Answers implements AutoCloseable {
        private final Content payload;
        private final Findings findings = new Findings();
        /** For each selection that was evaluated on the tree, its value as an XPath boolean. */
        private final Map<Selection, Boolean> evaluated = new HashMap<>();

        private boolean streamedToEnd;
        private @Nullable PayloadTree tree;

        private Answers(Content payload) {
            this.payload = payload;
        }

        /** Whether reading on can no longer change {@link #holds}. */
        public boolean knows(Question question) {
            return holds(question)
                    || isComplete(question)
                    || (question.selection.firstOnly
                            && !findings.hits(question.selection).isEmpty());
        }

        public boolean holds(Question question) {
            if (question.exists && !question.path.isStreamed()) {
                return evaluated.getOrDefault(question.selection, false);
            }
            if (!question.selection.firstOnly) {
                return findings.passed(question.check);
            }
            List<Findings.Hit> first = findings.hits(question.selection);
            return !first.isEmpty() && first.get(0).checks().passed(question.check);
        }

        /** Whether every node that the question's path selects has been seen. */
        private boolean isComplete(Question question) {
            return question.path.isStreamed() ? streamedToEnd : evaluated.containsKey(question.selection);
        }

        /** The first distinct texts that were seen, each cut off after 1,000 characters or more. */
        public List<String> values(Question question) {
            return findings.hits(question.selection).stream()
                    .map(Findings.Hit::text)
                    .toList();
        }

        /**
         * Reads the payload for this question. A streamed one is answered along with all others of its kind, by a pass
         * that ends once {@code enough} says so.
         *
         * @throws PayloadException if what had to be read is not well-formed, or too large for a tree
         */
        public void read(Question question, BooleanSupplier enough) {
            if (isComplete(question)) {
                return;
            }
            if (question.path.isStreamed()) {
                PayloadXml.read(
                        payload, reader -> streamedToEnd = new StreamingPass(reader).run(root, findings, enough));
                return;
            }
            if (tree == null) {
                tree = PayloadTree.of(payload);
            }
            evaluated.put(question.selection, report(question.path.evaluate(tree.document()), question.selection));
        }

        /** Lets go of the tree. What is known stays known, and a later question builds the tree again. */
        @Override
        public void close() {
            if (tree != null) {
                tree.close();
                tree = null;
            }
        }

        private boolean report(XPathEvaluationResult<?> result, Selection selection) {
            Object value = result.value();
            if (value instanceof XPathNodes nodes) {
                long position = 0;
                for (Node node : nodes) {
                    Node holder = node instanceof Document document ? document.getDocumentElement() : node;
                    selection.report(selection.needsText() ? holder.getTextContent() : "", position++, findings);
                }
                return position > 0;
            }
            if (value instanceof Double number) {
                String text = Double.isFinite(number)
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : number.toString();
                selection.report(text, 0, findings);
                return number != 0 && !number.isNaN();
            }
            selection.report(value.toString(), 0, findings);
            return value instanceof Boolean truth ? truth : !value.toString().isEmpty();
        }
    }
}
