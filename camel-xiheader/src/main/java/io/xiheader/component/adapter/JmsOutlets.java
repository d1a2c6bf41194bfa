// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import io.xiheader.component.exchange.Outlet;
import io.xiheader.component.format.WireForm;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.ExtendedCamelContext;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** Makes the outlets of receivers that are JMS destinations. Loading this class needs no optional dependency. */
public final class JmsOutlets {
    private JmsOutlets() {}

    /**
     * The outlet for this endpoint; empty if it is not one of camel-jms.
     *
     * @param jms the JMS form, set up with the receiver's options
     * @param bodyForm the form of the body, if the receiver asks for more than the payload
     */
    public static Optional<Outlet> of(
            Endpoint endpoint, ProducerTemplate template, JmsForm jms, @Nullable WireForm bodyForm) {
        return isJms(endpoint) ? Optional.of(JmsOutlet.of(endpoint, template, jms, bodyForm)) : Optional.empty();
    }

    /**
     * Makes each {@code to} of a JMS endpoint that is built from now on pass the priority, time to live and persistence
     * of a message in the JMS form to the broker. Other messages go as before.
     */
    public static synchronized void followWrites(CamelContext context) {
        ExtendedCamelContext extension = context.getCamelContextExtension();
        if (extension.getInterceptStrategies().stream().noneMatch(WrittenSends.class::isInstance)) {
            extension.addInterceptStrategy(new WrittenSends());
        }
    }

    static boolean isJms(@Nullable Endpoint endpoint) {
        for (Class<?> type = endpoint == null ? null : endpoint.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals("org.apache.camel.component.jms.JmsEndpoint")) {
                return true;
            }
        }
        return false;
    }
}
