// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.internal.remote.RemoteUri;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.EndpointAware;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.Service;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One receiver's endpoint, with a producer of its own. Once retired it takes no copies, and closes after its last one.
 * A shared template would keep the producer until a thousand others had pushed it out.
 */
final class ReceiverEndpoint extends ServiceSupport {
    private static final Logger LOG = LoggerFactory.getLogger(ReceiverEndpoint.class);

    /** Removing one of these would lose the messages in it. */
    private static final Set<String> HOLD_MESSAGES = Set.of("seda", "stub", "mock");

    private final CamelContext context;
    private final RemoteUri uri;
    private final Endpoint endpoint;
    private final ProducerTemplate template;
    private final List<Service> kept = new CopyOnWriteArrayList<>();
    private int sending;
    private boolean retired;

    private ReceiverEndpoint(CamelContext context, String uri) {
        this.context = context;
        this.uri = RemoteUri.of(context, uri);
        this.endpoint = context.getEndpoint(this.uri.forCamel());
        this.template = context.createProducerTemplate();
    }

    /** As a service of the context it stops with it, and the other users of its endpoint can find it. */
    static ReceiverEndpoint open(CamelContext context, String uri) throws Exception {
        ReceiverEndpoint opened = new ReceiverEndpoint(context, uri);
        context.addService(opened, true, true);
        return opened;
    }

    @Override
    protected void doStart() {
        template.start();
        ServiceHelper.startService(kept);
    }

    @Override
    protected void doStop() {
        template.stop();
        ServiceHelper.stopService(kept);
    }

    /** Starts a service that is to stop with this endpoint. */
    void keep(Service service) {
        kept.add(service);
        service.start();
    }

    RemoteUri uri() {
        return uri;
    }

    Endpoint endpoint() {
        return endpoint;
    }

    ProducerTemplate template() {
        return template;
    }

    /** False if the endpoint is retired. */
    synchronized boolean enter() {
        if (!retired) {
            sending++;
        }
        return !retired;
    }

    synchronized void leave() {
        if (--sending == 0 && retired) {
            remove();
        }
    }

    synchronized void retire() {
        retired = true;
        if (sending == 0) {
            remove();
        }
    }

    private void remove() {
        try {
            context.removeService(this);
            stop();
            if (!isStillNeeded()) {
                context.removeEndpoint(endpoint);
            }
        } catch (Exception e) {
            LOG.warn("The endpoint of a former receiver did not stop cleanly", e);
        }
    }

    private boolean isStillNeeded() {
        return HOLD_MESSAGES.contains(endpoint.getEndpointUri().split(":", 2)[0])
                || context.hasServices(ReceiverEndpoint.class).stream()
                        .anyMatch(other -> other.endpoint.equals(endpoint))
                || context.getRoutes().stream()
                        .flatMap(route -> route.getServices().stream())
                        .flatMap(ReceiverEndpoint::withChildren)
                        .anyMatch(service ->
                                service instanceof EndpointAware user && endpoint.equals(user.getEndpoint()));
    }

    private static Stream<Service> withChildren(Service service) {
        return ServiceHelper.getChildServices(service, true).stream();
    }
}
