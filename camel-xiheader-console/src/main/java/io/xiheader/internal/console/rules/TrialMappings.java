// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.xiheader.component.exchange.XiException;
import io.xiheader.content.Part;
import io.xiheader.internal.console.monitor.DocumentViews;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.internal.steps.mapping.CopyMapper;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.routing.Copy;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/** Runs the mappings of a tried message, and keeps the start of what they make. */
final class TrialMappings {
    private static final int MAX_SHOWN = 10;

    private TrialMappings() {}

    /**
     * What one receiver's mapping has made.
     *
     * @param count how many messages; a split makes several, of which only the first are in the documents
     */
    record Mapped(
            String receiver,
            @JsonProperty("interface") String interfaceName,
            int count,
            List<DocumentViews.Text> documents,
            @Nullable String error) {}

    static List<Mapped> run(CamelContext context, RuleSet rules, RoutingInput message, Explanation explanation)
            throws IOException {
        List<Mapped> results = new ArrayList<>();
        try (ProducerTemplate template = context.createProducerTemplate()) {
            for (Explanation.Prioritized each : explanation.copies()) {
                if (each.mapped()) {
                    results.add(map(template, rules, message, each.copy()));
                }
            }
        }
        return results;
    }

    private static Mapped map(ProducerTemplate template, RuleSet rules, RoutingInput message, Copy copy)
            throws IOException {
        List<DocumentViews.Text> texts = new ArrayList<>();
        AtomicInteger count = new AtomicInteger();
        String error = null;
        try {
            CopyMapper.preview(template, rules, copy, message.documents(), message.payload(), (header, documents) -> {
                Part main = documents.main();
                if (count.incrementAndGet() <= MAX_SHOWN && main != null) {
                    texts.add(DocumentViews.text(main));
                }
            });
        } catch (XiException e) {
            error = ErrorTexts.of(e);
        }
        return new Mapped(copy.receiver(), copy.header().receiverInterface().name(), count.get(), texts, error);
    }
}
