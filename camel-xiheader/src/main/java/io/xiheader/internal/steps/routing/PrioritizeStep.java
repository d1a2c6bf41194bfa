// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.routing;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.message.Ranking;
import java.util.Comparator;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;

/** Sets the priority header. A message whose receivers are determined is as urgent as its most urgent copy. */
public final class PrioritizeStep implements Processor {
    private final XiEngine engine;

    public PrioritizeStep(XiEngine engine) {
        this.engine = engine;
    }

    @Override
    public void process(Exchange exchange) {
        Message message = exchange.getMessage();
        Optional<Determined> determined = Determined.of(exchange, engine);
        if (determined.isEmpty()) {
            Ranking.of(engine.rules().priorityRule(field -> XiHeaders.field(message, field)), message)
                    .putOn(message);
        } else if (determined.get().refusal() == null) {
            determined.get().copies(exchange, Arrival.complete(message)).stream()
                    .map(copy -> Ranking.of(determined.get().rules().priorityRule(copy.header()), message))
                    .max(Comparator.comparing(Ranking::priority))
                    .ifPresent(ranking -> ranking.putOn(message));
        }
    }
}
