// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.text.Names;
import io.xiheader.match.Match;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** When a rule holds. Start one from an {@link Operand}. */
public sealed interface Condition {
    static Condition always() {
        return new All(List.of());
    }

    /** Holds if all of these do. */
    static Condition all(Condition... conditions) {
        return conditions.length == 1 ? conditions[0] : new All(List.of(conditions));
    }

    /** Holds if one of these does. */
    static Condition any(Condition... conditions) {
        return conditions.length == 1 ? conditions[0] : new Any(List.of(conditions));
    }

    /** The conditions directly inside this one. */
    default List<Condition> parts() {
        return List.of();
    }

    /** This condition and all inside it. */
    default Stream<Condition> flatten() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(Condition::flatten));
    }

    /** How a value is tested. */
    enum Operator {
        EQUALS,
        NOT_EQUALS,
        LIKE,
        EXISTS,
        MISSING
    }

    /** A test of one operand. Of several nodes, one is enough; for {@code NOT_EQUALS}, none may be equal. */
    record Comparison(Operand operand, Operator operator, List<String> values) implements Condition {
        public Comparison {
            if (operand instanceof Operand.Constant) {
                throw new IllegalArgumentException("a condition reads xpath, header or dynamic");
            }
            if (values.isEmpty() != (operator == Operator.EXISTS || operator == Operator.MISSING)) {
                throw new IllegalArgumentException("equals, notEquals and like need a value, and exists takes none");
            }
            values = operand instanceof Operand.Header header
                    ? values.stream()
                            .map(value -> asCompared(header.field(), operator, value))
                            .toList()
                    : List.copyOf(values);
        }

        private static String asCompared(HeaderField field, Operator operator, String value) {
            if (operator == Operator.LIKE) {
                return field.isId() ? value.toLowerCase(Locale.ROOT) : value;
            }
            return Match.comparable(field, field.canonical(value));
        }

        @Override
        public String toString() {
            String texts = values.stream().map(value -> "'" + value + "'").collect(Collectors.joining(", "));
            return operand
                    + switch (operator) {
                        case EQUALS -> (values.size() > 1 ? " is one of " : " equals ") + texts;
                        case NOT_EQUALS -> (values.size() > 1 ? " is none of " : " does not equal ") + texts;
                        case LIKE -> (values.size() > 1 ? " is like one of " : " is like ") + texts;
                        case EXISTS -> " exists";
                        case MISSING -> " is missing";
                    };
        }
    }

    /** Holds if all of its parts do. */
    record All(@Override List<Condition> parts) implements Condition {
        public All {
            parts = List.copyOf(parts);
        }
    }

    /** Holds if one of its parts does. */
    record Any(@Override List<Condition> parts) implements Condition {
        public Any {
            parts = List.copyOf(parts);
            if (parts.isEmpty()) {
                throw new IllegalArgumentException("any needs at least one condition");
            }
        }
    }

    /** A condition that someone has yet to write. A message whose way depends on it fails with this text. */
    record Todo(String text) implements Condition {
        public Todo {
            text = Names.required("the text of todo", text);
        }

        @Override
        public String toString() {
            return "todo: " + text;
        }
    }
}
