// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.format.Format;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.ProcessorDefinition;

/**
 * Adds XI steps to a route. Each is only an endpoint, so that the route can be dumped as XML or YAML and read back.
 */
public final class XiRoute {
    private final RouteBuilder builder;
    private final ProcessorDefinition<?> route;

    XiRoute(RouteBuilder builder, ProcessorDefinition<?> route) {
        this.builder = builder;
        this.route = route;
    }

    /** Reads whichever wire form the message is in. */
    public XiRoute read() {
        return to("xiheader:read");
    }

    public XiRoute read(Format format) {
        return to("xiheader:read?format=" + format);
    }

    public XiRoute write(Format format) {
        return to("xiheader:write?format=" + format);
    }

    public XiRoute determineReceivers() {
        return to("xiheader:determine");
    }

    /** Sets {@code CamelXiPriority}, for a route that queues elsewhere. */
    public XiRoute prioritize() {
        return to("xiheader:prioritize");
    }

    /** Runs the XSLT at this Camel resource. */
    public XiRoute map(String resource) {
        return to("xiheader:map:" + resource);
    }

    /** Ends this route in the queue of that name. What follows is a second route, which has the queue's name as id. */
    public XiRoute resequenceByPriority(String queue) {
        String uri = "xiheader:queue:" + queue;
        route.to(uri);
        return new XiRoute(builder, builder.from(uri).routeId(queue.split("\\?", 2)[0]));
    }

    public XiRoute deliver() {
        return to("xiheader:deliver");
    }

    /** Goes on to any endpoint. */
    public XiRoute to(String uri) {
        route.to(uri);
        return this;
    }

    /** Returns to Camel's own DSL, at the end of the current route. */
    public ProcessorDefinition<?> camel() {
        return route;
    }
}
