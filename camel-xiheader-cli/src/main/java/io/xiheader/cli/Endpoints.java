// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli;

import io.xiheader.component.XiHeaderEndpoint;
import io.xiheader.component.exchange.ErrorTexts;
import io.xiheader.rules.EndpointUse;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;

/** Finds the mistakes in a rules file's endpoint that show without sending anything. */
final class Endpoints {
    private Endpoints() {}

    /** All that can be said without knowing the application that will use it. */
    static void requireScheme(EndpointUse use) {
        if (!use.uri().contains(":") && !use.uri().contains("{{")) {
            throw wrong(use, "it names no Camel component; a folder is written file:FOLDER");
        }
    }

    static void requireUsable(CamelContext context, EndpointUse use, boolean hasBroker) {
        String uri = context.resolvePropertyPlaceholders(use.uri());
        requireScheme(new EndpointUse(use.owner(), uri));
        String scheme = uri.split(":", 2)[0];
        if (scheme.equals("jms") && !hasBroker) {
            throw wrong(use, "it needs a broker; name one with --broker URL");
        }
        if (scheme.equals("seda")) {
            throw wrong(use, "nothing in this program would take its messages out of memory");
        }
        Component component = context.getComponent(scheme, true, false);
        if (component == null) {
            throw wrong(use, "this program has only file:, jms:, xiheader: and the rest of camel-core");
        }
        try {
            if (context.getEndpoint(uri) instanceof XiHeaderEndpoint ours) {
                ours.createProducer();
            }
        } catch (RuntimeException e) {
            throw wrong(use, ErrorTexts.of(e));
        }
    }

    private static BadInputException wrong(EndpointUse use, String reason) {
        return new BadInputException("The endpoint of the " + use.owner() + " cannot be used: " + reason);
    }
}
