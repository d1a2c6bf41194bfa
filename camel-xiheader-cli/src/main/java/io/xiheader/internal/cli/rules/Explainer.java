// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.Address;
import io.xiheader.header.Priority;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.mapping.SentDocuments;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.internal.steps.mapping.CopyMapper;
import io.xiheader.internal.steps.routing.ReceiverLookup;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.routing.Sender;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** Asks the rules about saved messages. Camel is started only for a source's settings, a schema, an extended determination or a mapping. */
final class Explainer implements AutoCloseable {
    private final Path rulesFile;
    private final RuleSet rules;
    private final CamelSettings settings;
    private final @Nullable Sender source;
    private @Nullable ProducerTemplate template;

    /** The rules' answer, and the priority that counts where no priority rule matches. */
    record Explained(Explanation explanation, Priority ownPriority) {}

    Explainer(ExplainOptions options) throws IOException {
        this.rules = InputFiles.rules(options.rules);
        this.rulesFile = options.rules;
        this.settings = options.settings;
        String sender = options.sender;
        this.source = sender == null
                ? null
                : MessageReader.sourceOf(rules, Address.parse(sender), options.interfaceName)
                        .orElseThrow(() -> new BadInputException("--sender: " + sender
                                + " has no endpoint or format under senders in " + options.rules));
    }

    /** Throws a {@link Refusal} if the server would not take the message. */
    Explained explain(MessageFile file) throws IOException {
        return explain(file, null);
    }

    /** Also maps the message for each receiver that has saved documents, and has it compared with them. */
    Explained explain(MessageFile file, @Nullable SentDocuments sent) throws IOException {
        try (Spool spool = new Spool()) {
            if (source == null) {
                SavedMessage saved = file.inspect(spool);
                return explain(MessageReader.saved(saved, saved.header(), null, file::badInput), sent);
            }
            try (SubExchange taken = newExchange();
                    InputStream in = InputFiles.open(file.path)) {
                String name = file.path.getFileName().toString();
                return explain(
                        MessageReader.savedFrom(rules, source, spool.add(in), name, taken.exchange(), file::badInput),
                        sent);
            }
        }
    }

    @Override
    public void close() {
        if (template != null) {
            template.getCamelContext().stop();
        }
    }

    private Explained explain(RoutingInput message, @Nullable SentDocuments sent) throws IOException {
        Explanation explanation = rules.explain(
                message.header(), message.payload(), new ReceiverLookup(message.header(), this::template, copy -> {
                    XiHeaders.set(copy.message(), message.header());
                    XiDocuments.set(copy.message(), message.documents());
                }));
        if (!Schemas.in(rules).isEmpty()) {
            explanation = Engines.of(template().getCamelContext())
                    .schemas()
                    .validated(explanation, rules, message.header(), message.payload());
        }
        for (Explanation.Prioritized each : explanation.copies()) {
            String receiver = each.copy().receiver();
            if (sent != null && sent.has(receiver)) {
                try {
                    CopyMapper.preview(
                            template(),
                            rules,
                            each.copy(),
                            message.documents(),
                            message.payload(),
                            (header, documents) -> sent.compare(receiver, documents.payload()));
                } catch (XiException e) {
                    sent.failed(receiver, ErrorTexts.of(e));
                }
            }
        }
        return new Explained(explanation, message.ownPriority());
    }

    private SubExchange newExchange() throws IOException {
        return new SubExchange(new DefaultExchange(template().getCamelContext()));
    }

    private ProducerTemplate template() throws IOException {
        if (template == null) {
            template = settings.startContext(rulesFile, rules).createProducerTemplate();
        }
        return template;
    }
}
