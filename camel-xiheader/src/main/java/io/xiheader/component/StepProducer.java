// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.internal.arrival.Outcome;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.service.ServiceHelper;

/** Runs one step on the caller's thread, so that it stays inside the caller's transaction. */
final class StepProducer extends DefaultProducer {
    private final Processor step;

    StepProducer(Endpoint endpoint, Processor step) {
        super(endpoint);
        this.step = step;
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Object body = exchange.getMessage().getBody();
        try {
            step.process(exchange);
        } catch (Exception e) {
            Outcome.stepEnded(exchange, getEndpoint(), body, e);
            throw e;
        }
        Outcome.stepEnded(exchange, getEndpoint(), body, exchange.getException());
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(step);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(step);
    }
}
