// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.spi.InterceptSendToEndpoint;
import org.apache.camel.support.DefaultInterceptSendToEndpoint;
import org.apache.camel.support.ProcessorEndpoint;

/** Mocks, advice and interceptors wrap an endpoint. This looks behind them, and keeps them in force. */
public final class Interception {
    private Interception() {}

    /** The endpoint behind any mock or interceptor. */
    public static Endpoint unwrap(Endpoint endpoint) {
        return endpoint instanceof InterceptSendToEndpoint wrapper ? unwrap(wrapper.getOriginalEndpoint()) : endpoint;
    }

    /** Whether the endpoint behind any mock has that class, which may be absent. A stub has its URI, but not its class. */
    public static boolean isA(Endpoint endpoint, String className) {
        for (Class<?> type = unwrap(endpoint).getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a send must pass a Camel producer. The mocks of CamelTestSupport wrap those, and not the endpoints. */
    public static boolean mayIntercept(Endpoint endpoint) {
        return endpoint instanceof InterceptSendToEndpoint
                || !endpoint.getCamelContext()
                        .getCamelContextExtension()
                        .getAutoMockInterceptStrategies()
                        .isEmpty();
    }

    /** An endpoint that intercepts as this one does, but has the sender in the place of the original's producer. */
    public static Endpoint around(Endpoint endpoint, Processor sender) {
        if (!(endpoint instanceof InterceptSendToEndpoint wrapper)) {
            return new ProcessorEndpoint(endpoint.getEndpointUri(), endpoint.getCamelContext(), sender);
        }
        DefaultInterceptSendToEndpoint same =
                new DefaultInterceptSendToEndpoint(around(wrapper.getOriginalEndpoint(), sender), wrapper.isSkip());
        same.setOnWhen(wrapper.getOnWhen());
        same.setBefore(wrapper.getBefore());
        same.setAfter(wrapper.getAfter());
        return same;
    }
}
