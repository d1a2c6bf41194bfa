// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routes;

import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.intake.RefusedHeaders;
import io.xiheader.queue.MessageOrigin;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.RoutePolicySupport;

/** Lists the refused messages that an application's own routes hand in. The server and the sources list theirs. */
final class HandedInRefusals extends RoutePolicySupport {

    @Override
    public void onExchangeDone(Route route, Exchange exchange) {
        Exception failure = exchange.getException();
        if (failure != null && !isReportedByItsConsumer(exchange)) {
            Engines.of(exchange.getContext())
                    .records()
                    .refused(
                            RefusedHeaders.of(exchange.getMessage(), failure),
                            failure,
                            new MessageOrigin(
                                    "",
                                    route.getEndpoint().getEndpointBaseUri().replace("://", ":"),
                                    Objects.toString(exchange.getMessage().getHeader(Exchange.FILE_NAME), "")));
        }
    }

    /** A message out of a queue is not refused: its copy gets a failed attempt. */
    private static boolean isReportedByItsConsumer(Exchange exchange) {
        return String.valueOf(exchange.getFromRouteId()).startsWith("xiheader-source-")
                || (exchange.getFromEndpoint() != null
                        && Engines.find(
                                        exchange.getFromEndpoint() instanceof DefaultEndpoint from
                                                ? from.getComponent()
                                                : null)
                                .isPresent());
    }
}
