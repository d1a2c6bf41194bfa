// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.support.Dependencies;
import java.io.File;
import java.io.InputStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Runs an XSLT that was written for PI: its parameters are the header's fields, under PI's names. */
public final class XsltMapping extends ServiceSupport implements Processor {
    private final CamelContext context;
    private final String resource;
    private @Nullable Producer xslt;
    private long compiled;

    public XsltMapping(CamelContext context, String resource) {
        this.context = context;
        this.resource = resource;
    }

    @Override
    protected void doStart() throws Exception {
        stylesheet();
    }

    @Override
    protected synchronized void doStop() {
        if (xslt != null) {
            ServiceHelper.stopService(xslt, xslt.getEndpoint());
            xslt = null;
        }
    }

    /** A file is compiled again when it has changed, so that mending a mapping mends the messages that wait for it. */
    private synchronized Producer stylesheet() throws Exception {
        long changed = resource.startsWith("file:") ? new File(resource.substring("file:".length())).lastModified() : 0;
        if (xslt == null || changed != compiled) {
            Endpoint endpoint = Dependencies.component(context, "xslt", "xiheader:map")
                    .createEndpoint("xslt:" + resource + "?output=bytes");
            ServiceHelper.startService(endpoint);
            Producer producer = endpoint.createProducer();
            ServiceHelper.startService(producer);
            doStop();
            xslt = producer;
            compiled = changed;
        }
        return xslt;
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Message message = exchange.getMessage();
        XiHeader header = Arrival.complete(message);
        // camel-xslt makes a parameter of every header. An exchange apart keeps a sender's headers from posing as ours.
        Exchange run = new DefaultExchange(context);
        run.getMessage().getHeaders().putAll(header.mappingParameters());
        try (InputStream in = Bodies.asXml(message).open()) {
            run.getMessage().setBody(source(in));
            stylesheet().process(run);
        }
        if (run.getException() != null) {
            throw run.getException();
        }
        message.setBody(run.getMessage().getBody());
        // The result declares its own encoding.
        message.removeHeader(Exchange.CHARSET_NAME);
        if (message.getHeader(Exchange.CONTENT_TYPE) instanceof String type) {
            message.setHeader(Exchange.CONTENT_TYPE, type.split(";", 2)[0].strip());
        }
    }

    /** A DTD is not fetched. An external entity is an error: Camel's own parser would silently leave its text out. */
    private static SAXSource source(InputStream payload) throws ParserConfigurationException, SAXException {
        SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
        factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        XMLReader reader = factory.newSAXParser().getXMLReader();
        reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        reader.setErrorHandler(new DefaultHandler());
        return new SAXSource(reader, new InputSource(payload));
    }
}
