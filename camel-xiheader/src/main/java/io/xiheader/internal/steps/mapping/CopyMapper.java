// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.support.NamedFailure;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Mappings;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePattern;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.ExchangeHelper;
import org.apache.commons.io.function.IOBiConsumer;

/** Passes a receiver's copy, and its answer, through the endpoints that the rules name as their mappings. */
public final class CopyMapper {
    private CopyMapper() {}

    /**
     * Gives what a receiver would be sent, and sends it nothing: the mapped document, or each message of a split. The
     * mapping does run, with its look-ups. The documents last until the action returns.
     *
     * @param payload the main document as conditions read it
     * @throws XiException if the mapping fails
     */
    public static void preview(
            ProducerTemplate template,
            RuleSet rules,
            Copy copy,
            Documents documents,
            Content payload,
            IOBiConsumer<XiHeader, Documents> action)
            throws IOException {
        try (SubExchange branch = new SubExchange(new DefaultExchange(template.getCamelContext()))) {
            XiHeaders.set(branch.message(), copy.header());
            XiDocuments.set(branch.message(), documents);
            request(
                    template,
                    branch,
                    rules.delivery(copy.receiver(), copy.reference(), copy.header(), payload)
                            .mappings());
            Optional<SplitMessages> split = SplitMessages.of(branch, SentParts.NONE, false);
            if (split.isPresent()) {
                split.get()
                        .forEach(
                                id -> true,
                                part -> action.accept(XiHeaders.of(part.message()), XiDocuments.of(part.message())));
            } else {
                action.accept(XiHeaders.of(branch.message()), XiDocuments.of(branch.message()));
            }
        }
    }

    public static void request(ProducerTemplate template, SubExchange branch, Mappings mappings) {
        map(template, branch, "mapping", mappings.request());
    }

    /** Where the rules name no mapping for an answer, the request's operation mapping has it. */
    public static void answer(ProducerTemplate template, SubExchange branch, Mappings mappings, boolean fault) {
        String named = fault ? mappings.fault() : mappings.response();
        String uri =
                named.isEmpty() ? Objects.toString(branch.exchange().getProperty(MapStep.ANSWER_MAPPING), "") : named;
        map(template, branch, fault ? "faultMapping" : "responseMapping", uri);
    }

    private static void map(ProducerTemplate template, SubExchange branch, String role, String uri) {
        if (uri.isEmpty()) {
            return;
        }
        Exchange exchange = branch.exchange();
        ExchangePattern pattern = exchange.getPattern();
        exchange.setPattern(ExchangePattern.InOut);
        try {
            template.send(uri, exchange);
        } catch (RuntimeException e) {
            exchange.setException(e);
        }
        ExchangeHelper.prepareOutToIn(exchange);
        exchange.setPattern(pattern);
        Optional<Throwable> failure = branch.failure();
        if (failure.isEmpty() && exchange.isRouteStop()) {
            failure = Optional.of(new IllegalStateException("Its route was stopped"));
        }
        if (failure.isPresent()) {
            boolean forGood = failure.get() instanceof XiException ours && !ours.isRetryable();
            throw new NamedFailure(
                    role,
                    forGood ? Prospect.PERMANENT : Prospect.RETRY,
                    "its " + role + " failed" + (forGood ? ": " + failure.get().getMessage() : ""),
                    failure.get());
        }
    }
}
