// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.Priority;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.steps.routing.DetermineStep;
import io.xiheader.routing.Sender;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** Asks the rules about saved messages. Camel is started only for a source's settings or an extended determination. */
final class Explainer implements AutoCloseable {
    private final RuleSet rules;
    private final CamelSettings settings;
    private final @Nullable Sender source;
    private @Nullable ProducerTemplate template;

    /** The rules' answer, and the priority that counts where no priority rule matches. */
    record Explained(Explanation explanation, Priority ownPriority) {}

    Explainer(ExplainOptions options) throws IOException {
        this.rules = InputFiles.rules(options.rules);
        this.settings = options.settings;
        String sender = options.sender;
        this.source = sender == null
                ? null
                : MessageReader.sourceOf(rules, Address.parse(sender), options.interfaceName)
                        .orElseThrow(() -> new BadInputException(
                                "--sender: " + sender + " has no endpoint under senders in " + options.rules));
    }

    /** Throws a {@link Refusal} if the server would not take the message. */
    Explained explain(MessageFile file) throws IOException {
        try (Spool spool = new Spool()) {
            if (source == null) {
                SavedMessage saved = file.inspect(spool);
                return explain(MessageReader.saved(saved, saved.header(), null, file::badInput));
            }
            try (SubExchange taken = newExchange();
                    InputStream in = InputFiles.open(file.path)) {
                String name = file.path.getFileName().toString();
                return explain(
                        MessageReader.savedFrom(rules, source, spool.add(in), name, taken.exchange(), file::badInput));
            }
        }
    }

    @Override
    public void close() {
        if (template != null) {
            template.getCamelContext().stop();
        }
    }

    private Explained explain(RoutingInput message) {
        return new Explained(
                rules.explain(message.header(), message.payload(), uri -> ask(uri, message)), message.ownPriority());
    }

    private byte[] ask(String uri, RoutingInput message) {
        try (SubExchange whole = newExchange()) {
            XiHeaders.set(whole.message(), message.header());
            XiDocuments.set(whole.message(), message.documents());
            return DetermineStep.ask(template(), uri, whole.exchange());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SubExchange newExchange() throws IOException {
        return new SubExchange(new DefaultExchange(template().getCamelContext()));
    }

    private ProducerTemplate template() throws IOException {
        if (template == null) {
            CamelContext context = settings.newContext();
            CamelSettings.configureComponents(context);
            context.start();
            template = context.createProducerTemplate();
        }
        return template;
    }
}
