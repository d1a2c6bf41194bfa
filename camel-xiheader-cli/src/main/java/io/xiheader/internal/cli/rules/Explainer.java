// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.steps.routing.DetermineStep;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** Asks the rules about saved messages. Camel is started only if an extended determination has to be run. */
final class Explainer implements AutoCloseable {
    private final RuleSet rules;
    private final CamelSettings settings;
    private @Nullable ProducerTemplate template;

    Explainer(RuleSet rules, CamelSettings settings) {
        this.rules = rules;
        this.settings = settings;
    }

    Explanation explain(SavedMessage message) {
        XiHeader header = message.header().completed();
        Content payload = message.payload(
                () -> new BadInputException("A condition needs the payload, and the file holds only the envelope"));
        return rules.explain(header, payload, uri -> ask(uri, header, message));
    }

    @Override
    public void close() {
        if (template != null) {
            template.getCamelContext().stop();
        }
    }

    private byte[] ask(String uri, XiHeader header, SavedMessage message) {
        try {
            if (template == null) {
                CamelContext context = settings.newContext();
                CamelSettings.configureComponents(context);
                context.start();
                template = context.createProducerTemplate();
            }
            try (SubExchange whole = new SubExchange(new DefaultExchange(template.getCamelContext()))) {
                XiHeaders.set(whole.message(), header);
                XiDocuments.set(whole.message(), message.documents());
                return DetermineStep.ask(template, uri, whole.exchange());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
