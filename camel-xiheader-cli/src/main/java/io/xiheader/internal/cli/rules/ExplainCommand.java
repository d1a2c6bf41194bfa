// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.header.Address;
import io.xiheader.header.Priority;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.CamelSettings;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.RoutingException;
import io.xiheader.rules.Explanation;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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
                + " rules refuse the message.")
public final class ExplainCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--rules", paramLabel = "F", required = true, description = "The rules file.")
    Path rules;

    @Mixin
    MessageFile file;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Mixin
    CamelSettings settings;

    @Override
    public Integer call() throws IOException {
        try (Explainer explainer = new Explainer(InputFiles.rules(rules), settings);
                Spool spool = new Spool()) {
            SavedMessage message = file.inspect(spool);
            if (!message.isRouted()) {
                throw new BadInputException(file.path + ": is a fault or an acknowledgment, and those are not routed");
            }
            Explanation explanation = explainer.explain(message);
            PrintWriter out = spec.commandLine().getOut();
            if (json) {
                Terminal.json(out, asJson(explanation, message.ownPriority()));
            } else {
                out.print(Terminal.lines(explanation.toText(message.ownPriority())));
                out.flush();
            }
            RoutingException refusal = explanation.failure();
            if (refusal != null) {
                throw new BadInputException(ErrorTexts.of(refusal), refusal);
            }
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
