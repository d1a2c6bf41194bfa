// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.WireForm;
import io.xiheader.internal.support.Interception;
import java.util.Optional;
import org.apache.camel.Endpoint;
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

    public static boolean isJms(Endpoint endpoint) {
        return Interception.isA(endpoint, "org.apache.camel.component.jms.JmsEndpoint");
    }
}
