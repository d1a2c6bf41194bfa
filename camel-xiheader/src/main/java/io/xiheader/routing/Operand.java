// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.text.Names;
import java.util.List;

/** Where a value comes from. */
public sealed interface Operand {
    static XPath xpath(String expression) {
        return new XPath(expression, true);
    }

    static Operand header(HeaderField field) {
        return new Header(field);
    }

    static Operand dynamic(String namespace, String name) {
        return new Dynamic(namespace, name);
    }

    static Operand constant(String text) {
        return new Constant(text);
    }

    /** Holds if the value is one of these. */
    default Condition isEqualTo(String... values) {
        return new Condition.Comparison(this, Condition.Operator.EQUALS, List.of(values));
    }

    /** Holds if the value is none of these, and so also if it is missing. */
    default Condition isNotEqualTo(String... values) {
        return new Condition.Comparison(this, Condition.Operator.NOT_EQUALS, List.of(values));
    }

    /** Holds if the value matches one of these patterns, where {@code *} is any text and {@code +} one character. */
    default Condition isLike(String... patterns) {
        return new Condition.Comparison(this, Condition.Operator.LIKE, List.of(patterns));
    }

    default Condition exists() {
        return new Condition.Comparison(this, Condition.Operator.EXISTS, List.of());
    }

    default Condition isMissing() {
        return new Condition.Comparison(this, Condition.Operator.MISSING, List.of());
    }

    /**
     * The nodes of the payload that an XPath 1.0 expression selects.
     *
     * @param multiline whether all of them count, or only the first
     */
    record XPath(String expression, boolean multiline) implements Operand {
        public XPath {
            expression = expression.strip();
            if (expression.isEmpty()) {
                throw new IllegalArgumentException("xpath is empty");
            }
        }

        public XPath firstOnly() {
            return new XPath(expression, false);
        }

        @Override
        public String toString() {
            return multiline ? expression : "the first " + expression;
        }
    }

    /** A header field. Parties go by their own names. */
    record Header(HeaderField field) implements Operand {
        @Override
        public String toString() {
            return field.parameter();
        }
    }

    /** An attribute of the dynamic configuration. */
    record Dynamic(String namespace, String name) implements Operand {
        public Dynamic {
            namespace = Names.required("namespace", namespace);
            name = Names.required("name", name);
            DynamicConfiguration.key(namespace, name);
        }

        @Override
        public String toString() {
            return DynamicConfiguration.key(namespace, name);
        }
    }

    /** A fixed part of an address whose other parts are read from the message. */
    record Constant(String text) implements Operand {
        public Constant {
            text = Names.line("a name", text);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
