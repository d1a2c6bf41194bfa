// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.EndpointAware;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.spi.ProducerCache;
import org.apache.camel.support.cache.DefaultProducerCache;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/**
 * By default camel-jms ignores a message's priority, expiry and delivery mode. So where a route sends a message that was
 * written in the JMS form, it goes through a twin of the endpoint that honours them. Other messages pass untouched.
 */
final class WrittenSends implements InterceptStrategy {
    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode definition, Processor target, @Nullable Processor nextTarget) {
        if (definition instanceof ToDefinition to
                && to.getVariableSend() == null
                && to.getVariableReceive() == null
                && (nextTarget == null ? target : nextTarget) instanceof EndpointAware send
                && JmsOutlets.isJms(send.getEndpoint())) {
            String pattern = to.getPattern();
            return new Switch(
                    target,
                    send.getEndpoint(),
                    pattern == null ? null : ExchangePattern.asEnum(context.resolvePropertyPlaceholders(pattern)));
        }
        return target;
    }

    private static final class Switch extends DelegateAsyncProcessor {
        private final Endpoint original;
        private final @Nullable ExchangePattern pattern;
        private final ProducerCache producers;
        private volatile @Nullable Endpoint twin;

        Switch(Processor target, Endpoint original, @Nullable ExchangePattern pattern) {
            super(target);
            this.original = original;
            this.pattern = pattern;
            this.producers = new DefaultProducerCache(target, original.getCamelContext(), 1);
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            if (!JmsHeaders.isWritten(exchange)) {
                return super.process(exchange, callback);
            }
            ExchangePattern before = exchange.getPattern();
            AsyncCallback done = sync -> {
                exchange.setPattern(before);
                callback.done(sync);
            };
            Endpoint endpoint;
            try {
                endpoint = twin();
            } catch (RuntimeException e) {
                exchange.setException(e);
                done.done(true);
                return true;
            }
            exchange.setPattern(pattern == null ? before : pattern);
            exchange.setProperty(Exchange.TO_ENDPOINT, original.getEndpointUri());
            JmsEndpoints.beforeSending(exchange);
            return producers.doInAsyncProducer(
                    endpoint, exchange, done, (producer, sent, whenSent) -> producer.process(sent, whenSent));
        }

        // Twins are equal, so two threads that each make one still share a producer.
        private Endpoint twin() {
            Endpoint known = twin;
            if (known == null) {
                known = JmsEndpoints.forSending(original);
                twin = known;
            }
            return known;
        }

        @Override
        protected void doStart() throws Exception {
            super.doStart();
            ServiceHelper.startService(producers);
        }

        @Override
        protected void doStop() throws Exception {
            ServiceHelper.stopService(producers);
            super.doStop();
        }
    }
}
