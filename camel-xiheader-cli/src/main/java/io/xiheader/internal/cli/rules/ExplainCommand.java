// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.header.Address;
import io.xiheader.header.Priority;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.Explanation;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Shows who would get a message, at which priority, and why. Delivers nothing. Exits with 1 if the"
                + " server or the rules refuse the message.")
public final class ExplainCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ExplainOptions options;

    @Mixin
    MessageFile file;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        try (Explainer explainer = new Explainer(options)) {
            Explainer.Explained answer = explainer.explain(file);
            if (json) {
                Terminal.json(out, asJson(answer.explanation(), answer.ownPriority()));
            } else {
                out.print(Terminal.lines(answer.explanation().toText(answer.ownPriority())));
                out.flush();
            }
            RoutingException refusal = answer.explanation().failure();
            if (refusal != null) {
                throw new BadInputException(ErrorTexts.of(refusal), refusal);
            }
        } catch (Refusal byServer) {
            if (json) {
                Terminal.json(out, Map.of("receivers", List.of(), "error", String.valueOf(byServer.getMessage())));
            }
            throw byServer;
        }
        return 0;
    }

    private static Map<String, Object> asJson(Explanation explanation, Priority own) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put(
                "receivers",
                explanation.copies().stream()
                        .map(copy -> ReceiverJson.of(copy, own))
                        .toList());
        explanation.routing().entries().stream().findFirst().ifPresent(entry -> json.put("routingEntry", entry.name()));
        RoutingException refusal = explanation.failure();
        if (refusal != null) {
            json.put("error", String.valueOf(refusal.getMessage()));
        }
        return json;
    }

    record ReceiverJson(
            String party,
            String service,
            String priority,
            @Nullable String priorityRule,
            String receiverInterface) {
        static ReceiverJson of(Explanation.Prioritized copy, Priority own) {
            Address address = Address.parse(copy.copy().receiver());
            PriorityRule rule = copy.rule();
            return new ReceiverJson(
                    address.party().name(),
                    address.service(),
                    copy.priority(own).toString(),
                    rule == null ? null : rule.name(),
                    copy.copy().header().receiverInterface().toString());
        }
    }
}
