// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.message;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderEndpoint;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.EnvironmentSecrets.Login;
import io.xiheader.internal.cli.options.TlsOptions;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;

/** Posts XI messages to one address, from a Camel context of its own. */
public final class MessagePoster implements AutoCloseable {
    private final CamelContext context = new DefaultCamelContext();
    private final XiHeaderEndpoint endpoint;
    private final ProducerTemplate template;

    public MessagePoster(String url, Optional<Login> login, TlsOptions tls) {
        context.addComponent(XiHeaderComponent.SCHEME, new XiHeaderComponent());
        endpoint = context.getEndpoint("xiheader:client:" + url, XiHeaderEndpoint.class);
        login.ifPresent(given -> {
            endpoint.getHttp().setUsername(given.user());
            endpoint.getHttp().setPassword(given.password());
        });
        tls.parameters(context).ifPresent(endpoint.getHttp()::setSslContextParameters);
        context.start();
        template = context.createProducerTemplate();
    }

    /** The caller closes the exchange, which holds the failure or the answer. */
    public SubExchange send(XiMessage message) throws IOException {
        SubExchange call = new SubExchange(endpoint.createExchange(ExchangePattern.InOut));
        XiMessages.set(call.message(), message);
        template.send(endpoint, call.exchange());
        return call;
    }

    @Override
    public void close() {
        context.stop();
    }
}
