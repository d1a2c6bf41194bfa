// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.xiheader.content.Content;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.Priority;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.internal.console.monitor.MessageViews;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.intake.RoutingInput;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingTrace;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.UnitOfWorkHelper;
import org.jspecify.annotations.Nullable;

/**
 * Says what the rules would do with a message. It sends nothing, not even to the endpoint of an extended
 * determination, which may do anything with what it gets: the caller can supply that endpoint's answer instead.
 * Mappings, which may call out too, run only when an admin asks for it.
 */
public final class RulesTrial {
    private static final int AT_ONCE = 4;

    private final ConsoleBackend backend;
    private final Semaphore running = new Semaphore(AT_ONCE);

    private record Input(
            @Nullable String message,
            @Nullable String messageBase64,
            @Nullable String fileName,
            @Nullable Map<String, String> header,
            @Nullable String lookupAnswer,
            @Nullable String login,
            @Nullable Boolean map,
            @Nullable List<RuleViews.Rule> draft) {}

    record Result(
            Map<String, String> header,
            Verdict saved,
            @Nullable Verdict draft,
            List<TrialMappings.Mapped> mapped) {}

    /** The outcome is routed, ignored, refused, or needs-lookup. */
    record Verdict(
            String outcome,
            @Nullable String reason,
            List<Entry> routingEntries,
            List<Step> steps,
            List<Receiver> receivers) {}

    record Entry(String name, Map<String, String> match) {}

    record Step(String text, String outcome, @Nullable List<String> found, List<Step> parts) {}

    record Receiver(
            String name,
            @JsonProperty("interface") String interfaceName,
            boolean mapped,
            Priority priority,
            String priorityOrigin,
            RuleViews.@Nullable Rule priorityRule,
            List<RuleViews.Rule> lessSpecificRules) {}

    public RulesTrial(ConsoleBackend backend) {
        this.backend = backend;
    }

    public Result run(ApiRequest request, ConsoleUser user) throws IOException {
        if (!running.tryAcquire()) {
            throw new ApiException(429, "busy", "Too many messages are being tried just now").retryAfter(1);
        }
        Exchange exchange = new DefaultExchange(backend.component().getCamelContext());
        try {
            Input input = request.json(Input.class, ApiRequest.LARGE);
            RuleSet saved = backend.rules();
            boolean map = Boolean.TRUE.equals(input.map);
            if (map && !user.admin()) {
                throw new ApiException(
                        403, "read-only", "Only an admin may run mappings, since they may call other systems");
            }
            TrialMessage.Read message;
            try {
                message = new TrialMessage(
                                Content.of(bytes(input)),
                                Objects.requireNonNullElse(input.header, Map.of()),
                                Objects.toString(input.fileName, ""),
                                input.login)
                        .read(saved, exchange);
            } catch (Refusal | XiFormatException byServer) {
                Verdict refused = new Verdict("refused", byServer.getMessage(), List.of(), List.of(), List.of());
                return new Result(Map.of(), refused, input.draft == null ? null : refused, List.of());
            }
            return new Result(
                    MessageViews.fields(message.input().header()),
                    verdict(saved, message, input.lookupAnswer),
                    input.draft == null ? null : verdict(withDraft(saved, input.draft), message, input.lookupAnswer),
                    map ? mapped(saved, message.input(), input.lookupAnswer) : List.of());
        } finally {
            running.release();
            // This deletes the temporary files of a large message.
            UnitOfWorkHelper.doneSynchronizations(
                    exchange, exchange.getExchangeExtension().handoverCompletions());
        }
    }

    private static byte[] bytes(Input input) {
        if (input.messageBase64 == null) {
            return TrialMessage.bytesOf(Objects.toString(input.message, ""));
        }
        if (input.message != null) {
            throw ApiException.badRequest("Give message or messageBase64, not both");
        }
        return Base64.getDecoder().decode(input.messageBase64.replaceAll("\\s", ""));
    }

    private static RuleSet withDraft(RuleSet saved, List<RuleViews.Rule> draft) {
        try {
            return saved.withPriorities(RuleViews.parse(draft));
        } catch (RulesException e) {
            throw RuleViews.refusal(e);
        }
    }

    private List<TrialMappings.Mapped> mapped(RuleSet rules, RoutingInput message, @Nullable String lookupAnswer)
            throws IOException {
        Explanation explanation = explain(rules, message, lookupAnswer, new AtomicBoolean());
        return TrialMappings.run(backend.component().getCamelContext(), rules, message, explanation);
    }

    private Explanation explain(
            RuleSet rules, RoutingInput message, @Nullable String lookupAnswer, AtomicBoolean unanswered) {
        Explanation explanation = rules.explain(message.header(), message.payload(), endpoint -> {
            if (lookupAnswer == null) {
                unanswered.set(true);
                throw new IllegalStateException("A trial calls no endpoint");
            }
            return TrialMessage.bytesOf(lookupAnswer);
        });
        return Engines.find(backend.component())
                .orElseThrow()
                .schemas()
                .validated(explanation, rules, message.header(), message.payload());
    }

    private Verdict verdict(RuleSet rules, TrialMessage.Read message, @Nullable String lookupAnswer) {
        AtomicBoolean unanswered = new AtomicBoolean();
        Explanation explanation = explain(rules, message.input(), lookupAnswer, unanswered);
        RoutingException failure = explanation.failure();
        String outcome = failure != null ? "refused" : explanation.ignored() ? "ignored" : "routed";
        return new Verdict(
                unanswered.get() ? "needs-lookup" : outcome,
                unanswered.get()
                        ? "An endpoint computes the receivers of this message, and a trial calls none."
                        : failure == null ? null : failure.getMessage(),
                explanation.routing().entries().stream()
                        .map(entry -> new Entry(entry.name(), entry.match().asMap()))
                        .toList(),
                steps(explanation.routing().steps()),
                explanation.copies().stream()
                        .map(copy -> receiver(copy, message))
                        .toList());
    }

    private static List<Step> steps(List<RoutingTrace.Step> steps) {
        return steps.stream()
                .map(step -> new Step(
                        step.text(), step.outcome().name().toLowerCase(Locale.ROOT), step.found(), steps(step.parts())))
                .toList();
    }

    private static Receiver receiver(Explanation.Prioritized copy, TrialMessage.Read message) {
        PriorityRule rule = copy.rule();
        return new Receiver(
                copy.copy().receiver(),
                copy.copy().header().receiverInterface().name(),
                copy.mapped(),
                copy.priority(message.input().ownPriority()),
                rule == null ? message.priorityOrigin().name().toLowerCase(Locale.ROOT) : "rule",
                rule == null ? null : RuleViews.view(rule),
                RuleViews.views(copy.beaten()));
    }
}
