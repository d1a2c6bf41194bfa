// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import io.xiheader.internal.text.Causes;
import io.xiheader.internal.text.Printable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.NamespaceContext;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathEvaluationResult;
import javax.xml.xpath.XPathExpressionException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;

/** A valid XPath 1.0 expression with its namespaces. Immutable. */
public final class PayloadPath {
    private static final int SHOWN = 500;
    private static final Pattern LITERALS = Pattern.compile("'[^']*'|\"[^\"]*\"");
    private static final Pattern VARIABLE_OR_EXTENSION = Pattern.compile("\\$|[^:]:[\\w.-]+\\s*\\(");

    private final String text;
    private final Map<String, String> namespaces;
    private final List<LocationStep> steps;

    private PayloadPath(String text, Map<String, String> namespaces, List<LocationStep> steps) {
        this.text = text;
        this.namespaces = namespaces;
        this.steps = steps;
    }

    /**
     * Checks an expression.
     *
     * @throws IllegalArgumentException if it is no XPath 1.0, or uses a prefix that is not among the namespaces
     */
    public static PayloadPath compile(String text, Map<String, String> namespaces) {
        PayloadPath path = new PayloadPath(text, namespaces, StepParser.parse(text, namespaces));
        if (!path.isStreamed()) {
            if (VARIABLE_OR_EXTENSION
                    .matcher(LITERALS.matcher(text).replaceAll("''"))
                    .find()) {
                throw path.invalid("variables and extension functions are not available", null);
            }
            path.evaluate(PayloadTree.newDocument());
        }
        return path;
    }

    /** Whether this is answered in the streaming pass, and so needs no memory for the payload. */
    public boolean isStreamed() {
        return !steps.isEmpty();
    }

    /** The same expression, answered by the JDK: the reference that streaming is tested against. */
    PayloadPath onTree() {
        return new PayloadPath(text, namespaces, List.of());
    }

    List<LocationStep> steps() {
        return steps;
    }

    XPathEvaluationResult<?> evaluate(Document document) {
        try {
            return newXPath().compile(text).evaluateExpression(document);
        } catch (XPathExpressionException | RuntimeException e) {
            Throwable cause = Causes.innermost(e);
            throw invalid(cause instanceof NullPointerException ? "it is not XPath 1.0" : cause.getMessage(), e);
        } catch (StackOverflowError e) { // the JDK descends once for each operator
            throw invalid("it is too long or too deeply nested; split it into several conditions", null);
        }
    }

    private IllegalArgumentException invalid(@Nullable String reason, @Nullable Exception cause) {
        return new IllegalArgumentException(
                "the XPath '" + Printable.shown(text, SHOWN) + "' cannot be used: " + reason, cause);
    }

    // The JDK's objects are not thread-safe, and making them costs little beside a parse.
    private XPath newXPath() {
        XPath xpath = JdkXPath.create();
        xpath.setNamespaceContext(new NamespaceContext() {
            @Override
            public String getNamespaceURI(String prefix) {
                String uri = prefix.equals("xml") ? XMLConstants.XML_NS_URI : namespaces.get(prefix);
                if (uri == null) {
                    throw new IllegalArgumentException("the prefix '" + prefix + "' is not declared under namespaces");
                }
                return uri;
            }

            @Override
            public @Nullable String getPrefix(String uri) {
                return null;
            }

            @Override
            public Iterator<String> getPrefixes(String uri) {
                return Collections.emptyIterator();
            }
        });
        return xpath;
    }

    @Override
    public String toString() {
        return text;
    }
}
