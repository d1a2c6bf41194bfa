// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.content.Content;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.program.ContextLoader;
import io.xiheader.internal.mapping.stylesheet.JaxpMapping;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import javax.xml.transform.Result;
import javax.xml.transform.Source;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.sax.SAXResult;
import javax.xml.transform.sax.SAXTransformerFactory;
import javax.xml.transform.sax.TransformerHandler;
import javax.xml.transform.stream.StreamResult;
import org.apache.xalan.extensions.ExtensionHandler;
import org.apache.xalan.extensions.ExtensionNamespaceSupport;
import org.apache.xalan.processor.TransformerFactoryImpl;
import org.apache.xalan.templates.StylesheetRoot;

/** XSLT 1.0 on Xalan's interpreter, which calls methods on a parameter without a cast, and has EXSLT. */
final class XalanMapping extends JaxpMapping {
    private static final Pattern KNOWN_NAMESPACE = Pattern.compile("http://(exslt\\.org|xml\\.apache\\.org)/.*");

    private final ClassLoader loader;

    private XalanMapping(Stylesheet stylesheet, JavaCalls calls) {
        super(stylesheet, "Xalan", new Factory(stylesheet, calls), source -> PiDialect.adapt(stylesheet, source));
        this.loader = stylesheet.resource().classLoader();
    }

    static Mapping compile(Stylesheet stylesheet, JavaCalls calls) {
        for (QName call : stylesheet.calls()) {
            String namespace = call.getNamespaceURI();
            if (Stylesheet.javaScopeOf(namespace).isEmpty()
                    && !KNOWN_NAMESPACE.matcher(namespace).matches()
                    && !stylesheet.guards(call)) {
                throw new MappingException(
                        "It calls " + call.getLocalPart() + " of " + namespace + ", which is neither Java nor EXSLT");
            }
        }
        return new XalanMapping(stylesheet, calls);
    }

    @Override
    @SuppressWarnings("try")
    public void map(Content input, OutputStream output, MappingRun run) throws IOException {
        try (ContextLoader unused = new ContextLoader(loader)) {
            super.map(input, output, run);
        }
    }

    @Override
    protected Map<String, ?> constants(MappingRun run) {
        return PiDialect.constants(run);
    }

    /** The JDK writes the result, as it does in PI. Xalan's own writer breaks characters beyond U+FFFF. */
    @Override
    protected Result result(OutputStream output, Properties format) throws TransformerException {
        TransformerHandler writer =
                ((SAXTransformerFactory) TransformerFactory.newDefaultInstance()).newTransformerHandler();
        format.forEach((key, value) -> {
            if (!key.toString().startsWith("{") || key.toString().endsWith("}indent-amount")) {
                writer.getTransformer().setOutputProperty(key.toString(), value.toString());
            }
        });
        writer.setResult(new StreamResult(output));
        SAXResult result = new SAXResult(writer);
        result.setLexicalHandler(writer);
        return result;
    }

    /** Puts our bridge to Java in the place of Xalan's. */
    private static final class Factory extends TransformerFactoryImpl {
        private final Set<String> namespaces;
        private final JavaCalls calls;

        Factory(Stylesheet stylesheet, JavaCalls calls) {
            this.namespaces = JavaCalls.namespacesOf(stylesheet);
            this.calls = calls;
        }

        @Override
        @SuppressWarnings("unchecked")
        public Templates newTemplates(Source source) throws TransformerConfigurationException {
            StylesheetRoot root = (StylesheetRoot) super.newTemplates(source);
            List<ExtensionNamespaceSupport> extensions =
                    root.getExtensionNamespacesManager().getExtensions();
            extensions.removeIf(extension -> namespaces.contains(extension.getNamespace()));
            for (String namespace : namespaces) {
                extensions.add(new ExtensionNamespaceSupport(namespace, "", new Object[0]) {
                    @Override
                    public ExtensionHandler launch() {
                        return new XalanJavaFunctions(namespace, calls);
                    }
                });
            }
            return root;
        }
    }
}
