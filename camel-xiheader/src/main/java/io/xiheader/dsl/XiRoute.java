// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.format.Format;
import java.util.Map;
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
        return read(format, Map.of());
    }

    /** Reads with options of the endpoint, such as {@code jsonRoot}. */
    public XiRoute read(Format format, Map<String, String> options) {
        return to(StepUris.read(format, options));
    }

    /** Makes XML of a text, by the content conversion of this name or at this Camel resource. */
    public XiRoute readText(String conversion) {
        return read(Format.auto, Map.of("conversion", conversion));
    }

    public XiRoute write(Format format) {
        return write(format, Map.of());
    }

    /** Writes with options of the endpoint, such as {@code soapAction}. */
    public XiRoute write(Format format, Map<String, String> options) {
        return to(StepUris.write(format, options));
    }

    /** Makes a text of XML, by the content conversion of this name or at this Camel resource. */
    public XiRoute writeText(String conversion) {
        return write(Format.auto, Map.of("conversion", conversion));
    }

    public XiRoute determineReceivers() {
        return to("xiheader:determine");
    }

    /** Sets {@code CamelXiPriority}, for a route that queues elsewhere. */
    public XiRoute prioritize() {
        return to("xiheader:prioritize");
    }

    /** Runs the stylesheet, message mapping or operation mapping at this Camel resource, or {@code class:NAME}. */
    public XiRoute map(String resource) {
        return map(resource, Map.of());
    }

    /** Runs a mapping with these parameters. */
    public XiRoute map(String resource, Map<String, String> parameters) {
        return to(StepUris.map(resource, parameters));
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
