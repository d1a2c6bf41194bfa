// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.xslt.JavaFunction.Argument;
import io.xiheader.internal.mapping.xslt.JavaFunction.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Vector;
import javax.xml.namespace.QName;
import javax.xml.transform.TransformerException;
import org.apache.xalan.extensions.ExpressionContext;
import org.apache.xalan.extensions.ExtensionHandler;
import org.apache.xalan.templates.ElemTemplateElement;
import org.apache.xalan.templates.Stylesheet;
import org.apache.xalan.transformer.TransformerImpl;
import org.apache.xpath.functions.FuncExtFunction;
import org.apache.xpath.objects.XObject;
import org.apache.xpath.objects.XRTreeFrag;
import org.jspecify.annotations.Nullable;

/** The Java calls of one namespace on Xalan, whose own bridge lacks {@code java:} and picks overloads that do not fit. */
@SuppressWarnings({"rawtypes", "JdkObsolete"}) // Xalan's signatures
final class XalanJavaFunctions extends ExtensionHandler {
    private final JavaCalls calls;

    XalanJavaFunctions(String namespace, JavaCalls calls) {
        super(namespace, "javaclass");
        this.calls = calls;
    }

    @Override
    public boolean isFunctionAvailable(String name) {
        return calls.functions().containsKey(new QName(m_namespaceUri, name));
    }

    @Override
    public @Nullable Object callFunction(FuncExtFunction function, Vector arguments, ExpressionContext context)
            throws TransformerException {
        return callFunction(function.getFunctionName(), arguments, function, context);
    }

    @Override
    public @Nullable Object callFunction(String name, Vector arguments, Object key, ExpressionContext context)
            throws TransformerException {
        JavaFunction function = calls.functions().get(new QName(m_namespaceUri, name));
        if (function == null) {
            throw new TransformerException(m_namespaceUri + " has no " + name);
        }
        List<Argument> converted = new ArrayList<>();
        for (Object argument : arguments) {
            converted.add(argument((XObject) argument));
        }
        try {
            Object result = function.call(converted);
            return result instanceof Character ? result.toString() : result;
        } catch (MappingException e) {
            throw new TransformerException(e.getMessage(), e);
        }
    }

    private static Argument argument(XObject value) throws TransformerException {
        return switch (value.getType()) {
            case XObject.CLASS_STRING -> new Argument(Kind.TEXT, value.str(), null);
            case XObject.CLASS_NUMBER -> new Argument(Kind.FRACTION, value.str(), null);
            case XObject.CLASS_BOOLEAN -> new Argument(Kind.BOOLEAN, value.str(), null);
            case XObject.CLASS_NODESET -> new Argument(Kind.NODES, value.str(), value.nodelist());
            case XObject.CLASS_RTREEFRAG ->
                new Argument(
                        Kind.NODES, value.str(), value instanceof XRTreeFrag tree ? tree.convertToNodeset() : null);
            case XObject.CLASS_NULL -> Argument.of(null);
            default -> Argument.of(value.object());
        };
    }

    @Override
    public boolean isElementAvailable(String name) {
        return false;
    }

    @Override
    public void processElement(
            String name, ElemTemplateElement element, TransformerImpl transformer, Stylesheet stylesheet, Object key)
            throws TransformerException {
        throw new TransformerException("Java is called by functions, not by the element " + name);
    }
}
