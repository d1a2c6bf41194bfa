// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.SimpleEventNotifierSupport;

/** Sees the moments of an exchange that no step of a route can: its start, a redelivery, a handled failure, its end. */
public final class ExchangeWatcher extends SimpleEventNotifierSupport {
    public ExchangeWatcher() {
        setupIgnore(true);
        setIgnoreExchangeEvents(false);
        setIgnoreExchangeCreatedEvent(false);
        setIgnoreExchangeFailedEvents(false);
        setIgnoreExchangeCompletedEvent(false);
        setIgnoreExchangeRedeliveryEvents(false);
    }

    @Override
    public boolean isEnabled(CamelEvent event) {
        return event instanceof CamelEvent.ExchangeCreatedEvent
                || event instanceof CamelEvent.ExchangeCompletedEvent
                || event instanceof CamelEvent.ExchangeFailedEvent
                || event instanceof CamelEvent.ExchangeRedeliveryEvent
                || event instanceof CamelEvent.ExchangeFailureHandlingEvent
                || event instanceof CamelEvent.ExchangeFailureHandledEvent;
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof CamelEvent.ExchangeCreatedEvent created) {
            InboundHeaders.remember(created.getExchange());
            Lineage.created(created.getExchange());
        } else if (event instanceof CamelEvent.ExchangeFailureHandlingEvent handling) {
            Handling.begin(handling.getExchange());
        } else if (event instanceof CamelEvent.ExchangeFailureHandledEvent handled) {
            Handling.end(handled.getExchange());
            Outcome.failureHandled(handled.getExchange());
        } else if (event instanceof CamelEvent.ExchangeCompletedEvent completed) {
            Outcome.completed(completed.getExchange());
            Lineage.ended(completed.getExchange());
        } else if (event instanceof CamelEvent.ExchangeFailedEvent failed) {
            Lineage.ended(failed.getExchange());
        } else if (event instanceof CamelEvent.ExchangeRedeliveryEvent again) {
            Lineage.redelivered(again.getExchange());
        }
    }
}
