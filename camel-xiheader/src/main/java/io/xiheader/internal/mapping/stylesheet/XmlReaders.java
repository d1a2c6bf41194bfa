// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.stylesheet;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.xml.SaxErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.XMLFilterImpl;

/** The parsers that XSLT engines are given, so that none uses its own. They fetch no DTD and no entity. */
public final class XmlReaders {
    private static final int MAX_DEPTH = 1000;
    /** About what the engines' trees take, with the slack of their growing arrays. */
    private static final int BYTES_OF_A_NODE = 48;

    private static final int BYTES_OF_A_CHARACTER = 3;

    private static final long BYTES_IN_BUFFERS = 8;

    private XmlReaders() {}

    /** For the operator's files, which may declare entities of their own. */
    static XMLReader forCode() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true); // Karaf has its own version of the class, without newDefaultNSInstance()
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            XMLReader reader = factory.newSAXParser().getXMLReader();
            reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            reader.setErrorHandler(new DefaultHandler());
            return reader;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A payload, whose tree counts against the run's memory. Names in it are taken from the stylesheet's folder. */
    public static SAXSource payload(InputStream in, Stylesheet stylesheet, MappingRun run) {
        PayloadFilter filter = new PayloadFilter(run);
        InputSource input = new InputSource(new ProxyInputStream(in) {
            @Override
            protected void afterRead(int bytes) {
                filter.buffered(Math.max(0, bytes));
            }
        });
        input.setSystemId(Stylesheet.systemIdOf(stylesheet.resource().uri()) + ".payload");
        return new SAXSource(filter, input);
    }

    /** Throws what has kept the payload from being read, if anything. Each engine would word and wrap it differently. */
    public static void rethrowFailureOf(SAXSource payload) {
        RuntimeException failure = ((PayloadFilter) payload.getXMLReader()).failure;
        if (failure != null) {
            throw failure;
        }
    }

    private static final class PayloadFilter extends XMLFilterImpl {
        private final MappingRun run;
        private @Nullable RuntimeException failure;
        private int depth;
        private long buffered;

        PayloadFilter(MappingRun run) {
            super(forCode());
            this.run = run;
        }

        @Override
        public void parse(InputSource input) throws SAXException, IOException {
            getParent().setProperty("http://xml.org/sax/properties/declaration-handler", new DefaultHandler2() {
                @Override
                public void internalEntityDecl(String name, String value) {
                    throw new MappingException(
                            "The document declares the entity " + name + ", and entities are not resolved");
                }

                @Override
                public void externalEntityDecl(String name, String publicId, String systemId) {
                    internalEntityDecl(name, "");
                }
            });
            try {
                super.parse(input);
            } catch (RuntimeException e) {
                failure = e;
                throw e;
            } catch (java.io.UnsupportedEncodingException e) {
                throw refused("The document declares the unknown encoding " + e.getMessage(), e);
            } catch (IOException e) {
                failure = new UncheckedIOException(e);
                throw e;
            } catch (SAXParseException e) {
                throw refused(
                        "The document is not well-formed XML at line " + e.getLineNumber() + ", column "
                                + e.getColumnNumber() + ": " + SaxErrors.reason(e),
                        e);
            }
        }

        private RuntimeException refused(String reason, Exception cause) {
            failure = new MappingException(reason, cause);
            return failure;
        }

        @Override
        public void fatalError(SAXParseException e) throws SAXException {
            throw e;
        }

        @Override
        public void skippedEntity(String name) {
            throw new MappingException("The document uses the entity " + name + ", and entities are not resolved");
        }

        @Override
        public void startElement(String uri, String name, String qualified, Attributes attributes) throws SAXException {
            if (++depth > MAX_DEPTH) {
                throw new MappingException("The document is nested more than " + MAX_DEPTH + " elements deep");
            }
            node(0);
            for (int i = 0; i < attributes.getLength(); i++) {
                node(attributes.getValue(i).length());
            }
            super.startElement(uri, name, qualified, attributes);
        }

        @Override
        public void endElement(String uri, String name, String qualified) throws SAXException {
            depth--;
            super.endElement(uri, name, qualified);
        }

        @Override
        public void characters(char[] characters, int start, int length) throws SAXException {
            node(length);
            super.characters(characters, start, length);
        }

        @Override
        public void processingInstruction(String target, String data) throws SAXException {
            node(data.length());
            super.processingInstruction(target, data);
        }

        /** The parser collects a comment, attribute or CDATA section whole before it reports anything. */
        void buffered(int bytes) {
            buffered += BYTES_IN_BUFFERS * bytes;
            run.reserve(BYTES_IN_BUFFERS * bytes);
        }

        private void node(int characters) {
            // Only what one read can have brought: a long comment stays in the tree, unseen by this filter.
            long passed = Math.min(buffered, BYTES_IN_BUFFERS * 8192);
            buffered -= passed;
            run.reserve(-passed);
            run.reserve(BYTES_OF_A_NODE + (long) BYTES_OF_A_CHARACTER * characters);
        }
    }
}
