// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.component.adapter.SourceRoutes;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.jms.JmsOutlets;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.routing.Sender;
import io.xiheader.rules.EndpointUse;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;

/** Builds routes and endpoints as {@code run} does, and starts none, so that {@code check} refuses the same options. */
final class EndpointTrial {
    /** Other endpoints may need a bean or a resource that only the application has. */
    private static final Pattern TRANSPORT = Pattern.compile("(file|s?ftp|ftps|https?|jms|xiheader:client):");

    private EndpointTrial() {}

    static void buildEndpoints(CamelContext context, List<EndpointUse> uses) {
        for (EndpointUse use : uses) {
            if (canBeBuilt(context, use.uri())
                    && TRANSPORT
                            .matcher(context.resolvePropertyPlaceholders(use.uri()))
                            .lookingAt()) {
                try {
                    context.getEndpoint(RemoteUri.of(context, use.uri()).forCamel());
                } catch (RuntimeException e) {
                    throw EndpointCheck.wrong(use, ErrorTexts.of(e));
                }
            }
        }
    }

    static void buildSources(CamelContext context, List<Sender> senders) {
        for (Sender sender : senders) {
            if (canBeBuilt(context, sender.endpoint())) {
                try {
                    // Without a broker, only a JMS source's options can be checked.
                    if (!JmsOutlets.isJms(context.getEndpoint(
                            RemoteUri.of(context, sender.endpoint()).forCamel()))) {
                        context.addRoutes(new SourceRoutes(List.of(sender), "direct:unused"));
                    }
                } catch (Exception e) {
                    throw new BadInputException(
                            "The endpoint of the sender " + sender + " cannot be used: " + ErrorTexts.of(e), e);
                }
            }
        }
    }

    /** A placeholder's value, a bean or a component may be known only to the application that will use the rules. */
    private static boolean canBeBuilt(CamelContext context, String written) {
        try {
            String uri = context.resolvePropertyPlaceholders(written);
            return !uri.isEmpty()
                    && !uri.contains("=#")
                    && context.getComponent(uri.split(":", 2)[0], true, false) != null;
        } catch (IllegalArgumentException noValue) {
            return false;
        }
    }
}
