// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.format.Format;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.RuntimeCamelException;

/**
 * The steps as plain processors, for {@code process(...)} or for code that has an exchange in hand. Each starts and
 * stops with the context, and is thread-safe.
 */
public final class XiProcessors {
    private XiProcessors() {}

    public static Processor read(CamelContext context, Format format) {
        return read(context, format, Map.of());
    }

    public static Processor read(CamelContext context, Format format, Map<String, String> options) {
        return of(context, StepUris.read(format, options));
    }

    public static Processor write(CamelContext context, Format format) {
        return write(context, format, Map.of());
    }

    public static Processor write(CamelContext context, Format format, Map<String, String> options) {
        return of(context, StepUris.write(format, options));
    }

    public static Processor determine(CamelContext context) {
        return of(context, "xiheader:determine");
    }

    public static Processor prioritize(CamelContext context) {
        return of(context, "xiheader:prioritize");
    }

    public static Processor queue(CamelContext context, String name) {
        return of(context, "xiheader:queue:" + name);
    }

    public static Processor deliver(CamelContext context) {
        return of(context, "xiheader:deliver");
    }

    public static Processor map(CamelContext context, String resource) {
        return map(context, resource, Map.of());
    }

    public static Processor map(CamelContext context, String resource, Map<String, String> parameters) {
        return of(context, StepUris.map(resource, parameters));
    }

    public static Processor client(CamelContext context, String url) {
        return of(context, "xiheader:client:" + url);
    }

    private static Processor of(CamelContext context, String uri) {
        try {
            Processor step = context.getEndpoint(uri).createProducer();
            context.deferStartService(step, true);
            return step;
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }
}
