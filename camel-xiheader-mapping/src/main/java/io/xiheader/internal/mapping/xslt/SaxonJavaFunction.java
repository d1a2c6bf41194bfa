// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.xslt.JavaFunction.Argument;
import io.xiheader.internal.mapping.xslt.JavaFunction.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import net.sf.saxon.dom.DOMNodeList;
import net.sf.saxon.dom.NodeOverNodeInfo;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NodeInfo;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BigDecimalValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.EmptySequence;
import net.sf.saxon.value.Int64Value;
import net.sf.saxon.value.IntegerValue;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.ObjectValue;
import net.sf.saxon.value.SequenceExtent;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;

/** A Java method as a function of Saxon-HE, which calls none by itself.  */
final class SaxonJavaFunction extends ExtensionFunctionDefinition {
    private static final int MAX_ARGUMENTS = 32;

    private final QName name;
    private final @Nullable JavaFunction function;

    /** Without a function it only has its arguments evaluated. */
    SaxonJavaFunction(QName name, @Nullable JavaFunction function) {
        this.name = name;
        this.function = function;
    }

    @Override
    public StructuredQName getFunctionQName() {
        return new StructuredQName(name.getPrefix(), name.getNamespaceURI(), name.getLocalPart());
    }

    @Override
    public int getMinimumNumberOfArguments() {
        return 0;
    }

    @Override
    public int getMaximumNumberOfArguments() {
        return MAX_ARGUMENTS;
    }

    @Override
    public SequenceType[] getArgumentTypes() {
        return Collections.nCopies(MAX_ARGUMENTS, SequenceType.ANY_SEQUENCE).toArray(SequenceType[]::new);
    }

    @Override
    public SequenceType getResultType(SequenceType[] arguments) {
        return SequenceType.ANY_SEQUENCE;
    }

    @Override
    public boolean hasSideEffects() {
        return true;
    }

    @Override
    public ExtensionFunctionCall makeCallExpression() {
        return new ExtensionFunctionCall() {
            @Override
            public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
                List<Argument> converted = new ArrayList<>();
                for (Sequence argument : arguments) {
                    GroundedValue value = argument.materialize();
                    if (function != null) {
                        converted.add(argument(value));
                    }
                }
                try {
                    return fromJava(function == null ? null : function.call(converted));
                } catch (MappingException e) {
                    throw new XPathException(e.getMessage(), e);
                }
            }
        };
    }

    private Argument argument(GroundedValue value) throws XPathException {
        if (value.getLength() > 1) {
            throw new XPathException(
                    "An argument of " + name.getLocalPart() + " has " + value.getLength() + " items; expected one");
        }
        Item item = value.head();
        if (item == null) {
            return new Argument(Kind.NODES, "", new DOMNodeList(List.of())); // a missing field, as in XSLT 1.0
        }
        if (item instanceof ObjectValue<?> object) {
            return Argument.of(object.getObject());
        }
        if (item instanceof NodeInfo node) {
            return new Argument(
                    Kind.NODES, item.getStringValue(), new DOMNodeList(List.of(NodeOverNodeInfo.wrap(node))));
        }
        Kind kind = item instanceof IntegerValue
                ? Kind.INTEGER
                : item instanceof NumericValue
                        ? Kind.FRACTION
                        : item instanceof BooleanValue ? Kind.BOOLEAN : Kind.TEXT;
        return new Argument(kind, item.getStringValue(), null);
    }

    private static GroundedValue fromJava(@Nullable Object value) {
        if (value == null) {
            return EmptySequence.getInstance();
        }
        if (value instanceof String || value instanceof Character) {
            return new StringValue(value.toString());
        }
        if (value instanceof Boolean truth) {
            return BooleanValue.get(truth);
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return Int64Value.makeIntegerValue(((Number) value).longValue());
        }
        if (value instanceof Double || value instanceof Float) {
            return new DoubleValue(((Number) value).doubleValue());
        }
        if (value instanceof BigDecimal decimal) {
            return new BigDecimalValue(decimal);
        }
        if (value instanceof String[] texts) {
            return SequenceExtent.makeSequenceExtent(Stream.of(texts)
                    .filter(Objects::nonNull)
                    .map(StringValue::new)
                    .toList());
        }
        return new ObjectValue<>(value);
    }
}
