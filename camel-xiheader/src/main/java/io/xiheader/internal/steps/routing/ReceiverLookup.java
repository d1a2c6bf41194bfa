// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.routing;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.routing.ExtendedLookup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** Sends copies of one message to the endpoints of its extended determinations. */
public final class ReceiverLookup implements ExtendedLookup {
    private final IOSupplier<ProducerTemplate> template;
    private final IOConsumer<SubExchange> filling;
    private DynamicConfiguration attributes;

    /** The template is asked for only when an endpoint is called; {@code filling} puts the message into that call. */
    public ReceiverLookup(XiHeader header, IOSupplier<ProducerTemplate> template, IOConsumer<SubExchange> filling) {
        this.template = template;
        this.filling = filling;
        this.attributes = header.dynamicConfiguration();
    }

    @Override
    public byte[] apply(String uri) {
        try (SubExchange question =
                new SubExchange(new DefaultExchange(template.get().getCamelContext(), ExchangePattern.InOut))) {
            filling.accept(question);
            XiHeaders.set(
                    question.message(),
                    XiHeaders.of(question.message()).toBuilder()
                            .dynamicConfiguration(attributes)
                            .build());
            template.get().send(uri, question.exchange());
            question.failure().ifPresent(failure -> {
                throw RuntimeCamelException.wrapRuntimeException(failure);
            });
            // An endpoint that answers with a new message has taken no attribute away.
            Map<String, String> all = new LinkedHashMap<>(attributes.asMap());
            all.putAll(XiHeaders.of(question.message()).dynamicConfiguration().asMap());
            attributes = DynamicConfiguration.of(all);
            return Bodies.asXml(question.message()).toBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DynamicConfiguration attributes() {
        return attributes;
    }
}
