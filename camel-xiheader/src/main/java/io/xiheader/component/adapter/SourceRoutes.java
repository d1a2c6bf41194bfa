// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.jms.JmsEndpoints;
import io.xiheader.internal.jms.JmsOutlets;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.source.SourceProcessor;
import io.xiheader.internal.source.folder.FolderEndpoint;
import io.xiheader.internal.source.polling.FileReading;
import io.xiheader.internal.source.remote.RemoteTaker;
import io.xiheader.internal.support.Interception;
import io.xiheader.internal.support.Uris;
import io.xiheader.routing.Sender;
import java.util.List;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Consumes the JMS destinations, folders and file servers that a rules file names under {@code senders}. Each message is read, made
 * its source's sender's, and passed on; it leaves its source only once that has gone well.
 */
public final class SourceRoutes extends RouteBuilder {
    private static final Logger LOG = LoggerFactory.getLogger(SourceRoutes.class);

    private final List<Sender> senders;
    private final String target;

    /**
     * @param senders those without an endpoint are passed over
     * @param target the URI that takes each message on the consumer's thread, such as a {@code direct:} route that
     *     determines the receivers and queues
     */
    public SourceRoutes(List<Sender> senders, String target) {
        this.senders = senders.stream().filter(s -> !s.endpoint().isEmpty()).toList();
        this.target = target;
    }

    @Override
    public void configure() throws Exception {
        ProducerTemplate template = getContext().createProducerTemplate();
        getContext().addService(template);
        int number = 0;
        for (Sender sender : senders) {
            String routeId = "xiheader-source-" + ++number;
            Uris.emptyPart(getContext(), sender.endpoint()).ifPresent(reason -> {
                throw new IllegalArgumentException(
                        "The endpoint of the sender " + sender + " cannot be used: " + reason);
            });
            RemoteUri uri = RemoteUri.of(getContext(), sender.endpoint());
            Endpoint endpoint = Interception.unwrap(getContext().getEndpoint(uri.forCamel()));
            MessageReader reader = new MessageReader(getContext(), sender);
            getContext().addService(reader);
            Processor source = new SourceProcessor(sender, routeId, reader, template, target);
            if (Interception.isA(endpoint, "org.apache.camel.component.stub.StubEndpoint")) {
                LOG.info("The source of the sender {} is a stub", sender);
            } else if (JmsOutlets.isJms(endpoint)) {
                endpoint = JmsEndpoints.forConsuming(endpoint, sender.toString());
            } else if (endpoint.getEndpointUri().startsWith("file:")) {
                // Camel would poll the working folder, which nobody means by a placeholder that was left empty.
                if (endpoint.getEndpointUri().matches("file:(//)?(\\?.*)?")) {
                    throw new IllegalArgumentException("The endpoint of the sender " + sender
                            + " names no folder; for the working folder, write a dot");
                }
                endpoint = FolderEndpoint.like(endpoint, sender, SourceProcessor::mayPass);
                source = new FileReading(sender, source);
            } else if (RemoteUri.isRemote(endpoint)) {
                endpoint = RemoteTaker.sourceLike(endpoint, uri, sender, SourceProcessor::mayPass);
                source = new FileReading(sender, source);
            } else {
                throw new IllegalArgumentException("The endpoint of the sender " + sender + " " + SourceKind.EXPECTED);
            }
            // An error handler that took a failure as handled would have the source give up the message.
            from(endpoint)
                    .routeId(routeId)
                    .errorHandler(noErrorHandler())
                    .streamCache(false)
                    .process(source);
        }
    }
}
