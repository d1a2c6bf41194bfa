// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.program.ContextLoader;
import io.xiheader.internal.mapping.stylesheet.OutputType;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import io.xiheader.internal.mapping.stylesheet.XmlReaders;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.xml.transform.Source;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.ResourceRequest;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.Serializer;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.s9api.XmlProcessingError;
import net.sf.saxon.s9api.XsltCompiler;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.s9api.XsltTransformer;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.value.ObjectValue;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** XSLT 2.0 and 3.0 on Saxon-HE. No other class of the module loads Saxon's, apart from {@link SaxonJavaFunction}. */
final class SaxonMapping implements Mapping {
    private final Stylesheet stylesheet;
    private final XsltExecutable executable;

    private SaxonMapping(Stylesheet stylesheet, XsltExecutable executable) {
        this.stylesheet = stylesheet;
        this.executable = executable;
    }

    static Mapping compile(Stylesheet stylesheet, JavaCalls calls) {
        Processor processor = new Processor(false);
        Configuration configuration = processor.getUnderlyingConfiguration();
        configuration.setResourceResolver(request -> resolve(stylesheet, request));
        configuration.setUnparsedTextURIResolver((uri, encoding, unused) -> new InputStreamReader(
                document(stylesheet, uri.toString(), null).getInputSource().getByteStream(),
                (encoding == null ? UTF_8 : Charset.forName(encoding)).newDecoder()));
        configuration.setCollectionFinder((context, uri) -> {
            throw new XPathException("collection() is not available in a mapping");
        });

        calls.functions()
                .forEach(
                        (name, function) -> processor.registerExtensionFunction(new SaxonJavaFunction(name, function)));
        processor.registerExtensionFunction(new SaxonJavaFunction(PiDialect.EVALUATE, null));

        XsltCompiler compiler = processor.newXsltCompiler();
        List<XmlProcessingError> errors = new ArrayList<>();
        compiler.setErrorList(errors);
        compiler.setResourceResolver(
                request -> PiDialect.adapt(stylesheet, stylesheet.included(request.relativeUri, request.baseUri)));
        try {
            return new SaxonMapping(stylesheet, compiler.compile(PiDialect.adapt(stylesheet, stylesheet.source())));
        } catch (SaxonApiException e) {
            throw new MappingException(
                    errors.stream()
                            .filter(error -> !error.isWarning())
                            .findFirst()
                            .map(error -> place(
                                            error.getLocation().getSystemId(),
                                            error.getLocation().getLineNumber())
                                    + error.getMessage())
                            .orElse(String.valueOf(e.getMessage())),
                    e);
        }
    }

    private static Source resolve(Stylesheet stylesheet, ResourceRequest request) throws XPathException {
        if (ResourceRequest.DTD_NATURE.equals(request.nature)
                || ResourceRequest.EXTERNAL_ENTITY_NATURE.equals(request.nature)) {
            throw new XPathException("No DTD or entity is fetched");
        }
        SAXSource found = document(stylesheet, request.uri, request.baseUri);
        return ResourceRequest.XML_NATURE.equals(request.nature)
                ? found
                : new StreamSource(found.getInputSource().getByteStream(), found.getSystemId());
    }

    private static SAXSource document(Stylesheet stylesheet, String uri, @Nullable String base) throws XPathException {
        try {
            return stylesheet.document(uri, base);
        } catch (MappingException e) {
            throw new XPathException(String.valueOf(e.getMessage()), "FODC0002"); // which doc-available() expects
        }
    }

    @Override
    @SuppressWarnings("try")
    public void map(Content input, OutputStream output, MappingRun run) throws IOException {
        XsltTransformer transformer = executable.load();
        List<String> terminations = new ArrayList<>();
        transformer.setErrorReporter(error -> {});
        transformer.setMessageHandler(message -> {
            run.trace(Level.INFO, message.getStringValue());
            if (message.isTerminate()) {
                terminations.add(message.getStringValue().strip());
            }
        });
        transformer.setResultDocumentHandler(uri -> {
            throw new MappingException(
                    "xsl:result-document cannot write another document; a split gives several messages");
        });
        Map<String, Object> values = PiDialect.constants(run);
        values.putAll(run.parameters());
        values.keySet().retainAll(stylesheet.parameters());
        // Untyped, so that a parameter with as="xs:integer" takes it.
        values.forEach((name, value) -> transformer.setParameter(
                new QName(name),
                XdmValue.wrap(
                        value instanceof String text
                                ? new StringValue(text, BuiltInAtomicType.UNTYPED_ATOMIC)
                                : new ObjectValue<>(value))));
        Serializer serializer = executable.getProcessor().newSerializer(output);
        transformer.setDestination(serializer);
        try (InputStream in = input.open();
                ContextLoader unused = new ContextLoader(stylesheet.resource().classLoader())) {
            SAXSource payload = XmlReaders.payload(in, stylesheet, run);
            try {
                transformer.setSource(payload);
                transformer.transform();
            } catch (SaxonApiException | RuntimeException e) {
                XmlReaders.rethrowFailureOf(payload);
                throw new MappingException(
                        terminations.isEmpty() ? reason(e) : terminations.get(terminations.size() - 1), e);
            }
        }
        Properties format = executable
                .getUnderlyingCompiledStylesheet()
                .getPrimarySerializationProperties()
                .getProperties();
        run.contentType(OutputType.of(format::getProperty, run.contentType()));
    }

    private static String reason(Exception e) {
        String text = Causes.first(e, MappingException.class)
                .map(Throwable::getMessage)
                .orElse(String.valueOf(e.getMessage()));
        return (e instanceof SaxonApiException located ? place(located.getSystemId(), located.getLineNumber()) : "")
                + text.replaceAll("\\b(jar:)?file:\\S*/", "");
    }

    private static String place(@Nullable String file, int line) {
        return file == null || line < 1 ? "" : file.replaceFirst(".*/", "") + ", line " + line + ": ";
    }

    @Override
    public String describe() {
        return stylesheet.describe("Saxon-HE");
    }
}
