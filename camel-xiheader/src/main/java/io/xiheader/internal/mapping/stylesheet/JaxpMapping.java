// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.stylesheet;

import io.xiheader.content.Content;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.Result;
import javax.xml.transform.SourceLocator;
import javax.xml.transform.Templates;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** An XSLT 1.0 stylesheet on a JAXP engine. As it is, it runs on the JDK's, which calls no Java. */
public class JaxpMapping implements Mapping {
    private static final Set<QName> BUILT_IN = Set.of(
            new QName("http://exslt.org/common", "node-set"),
            new QName("http://exslt.org/common", "object-type"),
            new QName("http://xml.apache.org/xalan", "nodeset"));
    private static final Pattern TERMINATED = Pattern.compile("xsl:message|directed termination");

    private final Stylesheet stylesheet;
    private final String engine;
    private final Templates templates;

    /** Compiles the stylesheet, each of whose files passes the filter. */
    protected JaxpMapping(
            Stylesheet stylesheet, String engine, TransformerFactory factory, UnaryOperator<SAXSource> filter) {
        this.stylesheet = stylesheet;
        this.engine = engine;
        Listener listener = new Listener(null);
        factory.setErrorListener(listener);
        factory.setURIResolver((href, base) -> filter.apply(stylesheet.included(href, base)));
        try {
            this.templates = factory.newTemplates(filter.apply(stylesheet.source()));
            templates.newTransformer(); // only now does the JDK load the class that it has made
        } catch (TransformerException | RuntimeException | LinkageError e) {
            throw new MappingException(listener.reason(e), e);
        }
        if (listener.firstError != null) {
            throw new MappingException(listener.reason(listener.firstError), listener.firstError);
        }
    }

    /** The functions that the stylesheet calls and the JDK's engine will not run. */
    public static List<QName> beyondJdk(Stylesheet stylesheet) {
        return stylesheet.calls().stream()
                .filter(call -> !BUILT_IN.contains(call))
                .toList();
    }

    public static JaxpMapping onJdk(Stylesheet stylesheet) {
        TransformerFactory factory = TransformerFactory.newDefaultInstance();
        try {
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        // The JDK's limits are meant for expressions from strangers, and refuse everyday stylesheets.
        for (String limit : List.of("xpathExprGrpLimit", "xpathExprOpLimit", "xpathTotalOpLimit")) {
            factory.setAttribute("jdk.xml." + limit, "0");
        }
        return new JaxpMapping(stylesheet, "the JDK's engine", factory, source -> source);
    }

    /** The stylesheet's parameters that come from the message. */
    protected Map<String, ?> constants(MappingRun run) {
        return run.constants();
    }

    protected Result result(OutputStream output, Properties format) throws TransformerException {
        return new StreamResult(output);
    }

    @Override
    public void map(Content input, OutputStream output, MappingRun run) throws IOException {
        Listener listener = new Listener(run);
        Properties format = templates.getOutputProperties();
        try (InputStream in = input.open()) {
            SAXSource payload = XmlReaders.payload(in, stylesheet, run);
            try {
                Transformer transformer = templates.newTransformer();
                transformer.setErrorListener(listener);
                transformer.setURIResolver(listener::document);
                Map<String, Object> values = new HashMap<>(constants(run));
                values.putAll(run.parameters());
                values.keySet().retainAll(stylesheet.parameters());
                values.forEach(transformer::setParameter);
                transformer.transform(payload, result(output, format));
            } catch (TransformerException | RuntimeException e) {
                XmlReaders.rethrowFailureOf(payload);
                throw new MappingException(listener.reason(e), e);
            }
            XmlReaders.rethrowFailureOf(payload);
        }
        if (listener.firstError != null) { // an engine may go on after an error, and leave a field empty
            throw new MappingException(listener.reason(listener.firstError), listener.firstError);
        }
        // get(), unlike getProperty(), leaves the engine's defaults out.
        run.contentType(OutputType.of(key -> (String) format.get(key), run.contentType()));
    }

    @Override
    public String describe() {
        return stylesheet.describe(engine);
    }

    /** Both engines report an {@code xsl:message} as a warning, and then fail without its text. */
    private final class Listener implements ErrorListener {
        private final @Nullable MappingRun run;
        private @Nullable String lastMessage;
        private @Nullable TransformerException firstError;

        Listener(@Nullable MappingRun run) {
            this.run = run;
        }

        SAXSource document(String href, String base) throws TransformerException {
            try {
                return stylesheet.document(href, base);
            } catch (MappingException e) {
                throw noted(new TransformerException(e.getMessage()));
            }
        }

        @Override
        public void warning(TransformerException e) {
            if (run != null) {
                lastMessage = e.getMessage();
                run.trace(Level.INFO, lastMessage);
            }
        }

        @Override
        public void error(TransformerException e) throws TransformerException {
            throw noted(e);
        }

        @Override
        public void fatalError(TransformerException e) throws TransformerException {
            throw noted(e);
        }

        private TransformerException noted(TransformerException e) {
            firstError = firstError == null ? e : firstError;
            return e;
        }

        String reason(Throwable thrown) {
            Throwable failure = firstError == null ? thrown : firstError;
            Throwable innermost = Causes.first(failure, MappingException.class)
                    .map(Throwable.class::cast)
                    .orElse(Causes.innermost(failure));
            String text = Objects.toString(
                    innermost.getMessage(), innermost.getClass().getSimpleName());
            if (lastMessage != null && TERMINATED.matcher(text).find()) {
                return lastMessage.strip();
            }
            SourceLocator place = failure instanceof TransformerException located ? located.getLocator() : null;
            String where = place == null || place.getLineNumber() < 1 || place.getSystemId() == null
                    ? ""
                    : place.getSystemId() + ", line " + place.getLineNumber() + ": ";
            return (where + text).replaceAll("\\b(jar:)?file:\\S*/", "")
                    + (lastMessage == null ? "" : " (after the message: " + lastMessage.strip() + ")");
        }
    }
}
