// SPDX-License-Identifier: Apache-2.0
package io.xiheader.dsl;

import io.xiheader.component.format.Format;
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
        return of(context, "xiheader:read?format=" + format);
    }

    public static Processor write(CamelContext context, Format format) {
        return of(context, "xiheader:write?format=" + format);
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
        return of(context, "xiheader:map:" + resource);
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
