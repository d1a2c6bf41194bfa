// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.xpath.PayloadException;
import io.xiheader.internal.xpath.Query;
import io.xiheader.match.Match;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Operand;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** The conditions of one entry on one message. The payload is read when an outcome depends on it, and no sooner. */
final class Evaluation implements AutoCloseable {
    private static final int MAX_SEARCH_LENGTH = 255;

    private final CompiledEntry compiled;
    private final Parties parties;
    private final Query.Answers answers;
    private XiHeader header;

    /** What is known of a condition. An all or any that no part decides takes its parts' highest value, in this order. */
    enum Truth {
        FALSE,
        TRUE,
        /** It depends on a condition that is yet to be written. */
        TODO,
        /** It depends on an XPath that needs the payload as a tree. */
        NEEDS_TREE,
        NEEDS_STREAM
    }

    Evaluation(CompiledEntry compiled, XiHeader header, Content payload, Parties parties) {
        this.compiled = compiled;
        this.header = header;
        this.parties = parties;
        this.answers = compiled.query.on(payload);
    }

    /** Conditions that are asked from now on see this header. */
    void see(XiHeader changed) {
        header = changed;
    }

    boolean holds(Condition condition) {
        Truth truth = truth(condition);
        while (truth == Truth.NEEDS_STREAM || truth == Truth.NEEDS_TREE) {
            Condition.Comparison open = (Condition.Comparison) cause(condition, truth);
            Query.Question question = Objects.requireNonNull(compiled.question(open));
            try {
                read(question, this::streamedEnough);
            } catch (RoutingException e) {
                // Search keys make the pass go on, which must not turn a message away that was routed without them.
                if (compiled.entry.search().isEmpty() || !answers.knows(question)) {
                    throw e;
                }
            }
            truth = truth(condition);
        }
        if (truth == Truth.TODO) {
            throw todo(((Condition.Todo) cause(condition, truth)).text());
        }
        return truth == Truth.TRUE;
    }

    /** Gives back the memory of the payload's tree, if one was needed. Conditions can still be asked. */
    @Override
    public void close() {
        answers.close();
    }

    RoutingException todo(String text) {
        return new RoutingException(Kind.UNSUPPORTED, "The " + compiled + " is not complete for this message: " + text);
    }

    /** The values of a part of {@code fromContent}. */
    List<String> values(Operand operand) {
        Query.Question question = compiled.question(operand);
        return question == null ? headerValues(operand) : allValues(question);
    }

    /** The values that a comparison meets in the whole message. */
    List<String> values(Condition.Comparison comparison) {
        Query.Question question = compiled.question(comparison);
        return question == null ? headerValues(comparison.operand()) : allValues(question);
    }

    /** The values of the search keys that have any. Of a payload that cannot be read, those before the fault. */
    Map<String, List<String>> searchValues() {
        Map<String, List<String>> found = new TreeMap<>();
        compiled.entry.search().forEach((key, operand) -> {
            List<String> values;
            try {
                values = values(operand);
            } catch (RoutingException unreadable) {
                values = valuesSoFar(Objects.requireNonNull(compiled.question(operand)));
            }
            List<String> usable = values.stream()
                    .map(String::strip)
                    .filter(value -> !value.isEmpty() && value.length() <= MAX_SEARCH_LENGTH)
                    .distinct()
                    .limit(CompiledEntry.MAX_SEARCH_VALUES)
                    .toList();
            if (!usable.isEmpty()) {
                found.put(key, usable);
            }
        });
        return found;
    }

    List<String> valuesSoFar(Query.Question question) {
        return answers.values(question);
    }

    /** What is known without reading on. */
    Truth truth(Condition condition) {
        if (condition instanceof Condition.Comparison comparison) {
            return compare(comparison);
        }
        if (condition instanceof Condition.Todo) {
            return Truth.TODO;
        }
        boolean any = condition instanceof Condition.Any;
        Truth result = any ? Truth.FALSE : Truth.TRUE;
        for (Condition part : condition.parts()) {
            Truth truth = truth(part);
            if (truth == (any ? Truth.TRUE : Truth.FALSE)) {
                return truth;
            }
            result = truth.compareTo(result) > 0 ? truth : result;
        }
        return result;
    }

    /** The first comparison or todo that leaves the condition in this state. */
    private Condition cause(Condition condition, Truth state) {
        for (Condition part : condition.parts()) {
            if (truth(part) == state) {
                return cause(part, state);
            }
        }
        return condition;
    }

    private boolean streamedEnough() {
        if (compiled.readsValuesFromPayload()) {
            return false;
        }
        // Backwards: conditions tend to follow the document's order, so the last is the likeliest to be undecided.
        for (int i = compiled.conditions.size() - 1; i >= 0; i--) {
            if (truth(compiled.conditions.get(i)) == Truth.NEEDS_STREAM) {
                return false;
            }
        }
        return true;
    }

    private Truth compare(Condition.Comparison comparison) {
        Query.Question question = compiled.question(comparison);
        if (question != null && !answers.knows(question)) {
            return question.path().isStreamed() ? Truth.NEEDS_STREAM : Truth.NEEDS_TREE;
        }
        boolean found = question == null ? foundInHeader(comparison) : answers.holds(question);
        boolean negated = comparison.operator() == Condition.Operator.NOT_EQUALS
                || comparison.operator() == Condition.Operator.MISSING;
        return found == negated ? Truth.FALSE : Truth.TRUE;
    }

    private boolean foundInHeader(Condition.Comparison comparison) {
        List<String> values = headerValues(comparison.operand());
        if (values.isEmpty()) {
            return false;
        }
        String value = values.get(0);
        return switch (comparison.operator()) {
            case EQUALS, NOT_EQUALS -> comparison.values().contains(value);
            case LIKE ->
                comparison.values().stream()
                        .anyMatch(pattern -> compiled.like(pattern).matches(value));
            case EXISTS, MISSING -> !value.isEmpty() || comparison.operand() instanceof Operand.Dynamic;
        };
    }

    private List<String> headerValues(Operand operand) {
        if (operand instanceof Operand.Header read) {
            return List.of(Match.comparable(read.field(), parties.read(read.field(), header::get)));
        }
        if (operand instanceof Operand.Dynamic dynamic) {
            return header.dynamicConfiguration()
                    .get(dynamic.namespace(), dynamic.name())
                    .map(List::of)
                    .orElse(List.of());
        }
        return List.of(((Operand.Constant) operand).text());
    }

    private List<String> allValues(Query.Question question) {
        read(question, () -> false);
        return answers.values(question);
    }

    private void read(Query.Question question, BooleanSupplier enough) {
        try {
            answers.read(question, enough);
        } catch (PayloadException e) {
            throw new RoutingException(
                    e.isTooLarge() ? Kind.PAYLOAD_TOO_LARGE : Kind.PAYLOAD_NOT_WELL_FORMED,
                    "The " + compiled + " needs the payload for " + question.path() + ", but "
                            + Printable.shown(String.valueOf(e.getMessage())),
                    e);
        } catch (IllegalArgumentException e) {
            throw new RoutingException(Kind.UNSUPPORTED, "In the " + compiled + ", " + e.getMessage(), e);
        }
    }
}
