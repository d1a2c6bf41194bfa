// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.SimpleEventNotifierSupport;

/** Sees the two moments of an exchange that no step of a route can: its arrival, and a failure being handled. */
public final class ExchangeWatcher extends SimpleEventNotifierSupport {
    public ExchangeWatcher() {
        setupIgnore(true);
        setIgnoreExchangeEvents(false);
        setIgnoreExchangeCreatedEvent(false);
        setIgnoreExchangeFailedEvents(false);
    }

    @Override
    public boolean isEnabled(CamelEvent event) {
        return event instanceof CamelEvent.ExchangeCreatedEvent
                || event instanceof CamelEvent.ExchangeFailureHandledEvent;
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof CamelEvent.ExchangeCreatedEvent created) {
            InboundHeaders.remember(created.getExchange());
        } else if (event instanceof CamelEvent.ExchangeFailureHandledEvent handled) {
            Outcome.failureHandled(handled.getExchange());
        }
    }
}
