// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.XiHeaderEndpoint;
import io.xiheader.component.routing.RulesSource;
import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.attributes.UnfilledAttributes;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.remote.RemoteUri;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.support.Uris;
import io.xiheader.routing.Sender;
import io.xiheader.rules.EndpointUse;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the mistakes in a rules file's endpoint that show without sending anything. */
public final class EndpointCheck {
    private static final Logger LOG = LoggerFactory.getLogger(EndpointCheck.class);
    private static final Pattern INNERMOST_PLACEHOLDER = Pattern.compile("\\{\\{([^{}]+)}}");

    private EndpointCheck() {}

    /** All that can be said without knowing the application that will use it. */
    static void requireScheme(EndpointUse use) {
        if (!use.uri().contains(":") && !use.uri().contains("{{")) {
            throw wrong(use, "it names no Camel component; a folder is written file:FOLDER");
        }
    }

    /** Refuses rules whose endpoints this program cannot serve, now and at each reload. They would fail message by message. */
    public static void requireUsable(CamelContext context, boolean hasBroker) {
        Consumer<RuleSet> check = rules -> {
            requirePlaceholders(context, rules);
            requireNoEmptyPart(context, rules);
            checkSources(context, rules);
            checkAttributes(rules).forEach(finding -> LOG.warn("In the rules, {}", finding));
            rules.endpoints().forEach(use -> requireUsable(context, use, hasBroker));
        };
        RulesSource source = XiHeaderComponent.of(context).rulesSource();
        check.accept(source.current());
        source.alsoCheck(check);
    }

    /**
     * Refuses a sender's endpoint that is no source. Returns a sentence for each JMS source whose component this program
     * lacks, since another application may have it.
     */
    static List<String> checkSources(CamelContext context, RuleSet rules) {
        List<String> lacking = new ArrayList<>();
        for (Sender sender : rules.senders()) {
            String uri;
            try {
                uri = context.resolvePropertyPlaceholders(sender.endpoint());
            } catch (IllegalArgumentException noValue) {
                uri = sender.endpoint();
            }
            if (uri.isEmpty() || uri.startsWith("{{")) {
                continue;
            }
            if (SourceKind.of(uri).isEmpty()) {
                throw new BadInputException("The endpoint of the sender " + sender + " " + SourceKind.EXPECTED);
            }
            String scheme = uri.split(":", 2)[0];
            if (context.getComponent(scheme, true, false) == null) {
                lacking.add("run has no component " + scheme + ": for the sender " + sender + "; add it with --lib");
            }
        }
        return lacking;
    }

    /** Refuses a condition that is sure to misroute, and returns a sentence for each that may. */
    static List<String> checkAttributes(RuleSet rules) {
        List<UnfilledAttributes.Finding> found = UnfilledAttributes.in(rules.routing(), rules.senders());
        List<String> certain = found.stream()
                .filter(UnfilledAttributes.Finding::certain)
                .map(UnfilledAttributes.Finding::text)
                .toList();
        if (!certain.isEmpty()) {
            throw new BadInputException(
                    "These conditions would find nothing in any message:\n  " + String.join("\n  ", certain)
                            + "\nChange them. If the sender also posts XI messages that hold the attribute, give it an item with only its login.");
        }
        return found.stream().map(UnfilledAttributes.Finding::text).toList();
    }

    /** Refuses rules that have placeholders without values, and lists all of those. */
    private static void requirePlaceholders(CamelContext context, RuleSet rules) {
        Map<String, String> missing = new TreeMap<>();
        List<EndpointUse> uses = new ArrayList<>(rules.endpoints());
        uses.addAll(Schemas.in(rules));
        for (EndpointUse use : uses) {
            INNERMOST_PLACEHOLDER.matcher(use.uri()).results().forEach(placeholder -> {
                try {
                    context.resolvePropertyPlaceholders(placeholder.group());
                } catch (IllegalArgumentException noValue) {
                    missing.putIfAbsent(placeholder.group(1), use.owner());
                }
            });
        }
        if (!missing.isEmpty()) {
            throw new BadInputException(missing.entrySet().stream()
                    .map(entry -> "\n  " + entry.getKey() + "  (" + entry.getValue() + ")")
                    .collect(Collectors.joining(
                            "",
                            "The rules have placeholders without a value. Give them with --properties FILE or -D KEY=VALUE:",
                            "")));
        }
    }

    static void requireNoEmptyPart(CamelContext context, RuleSet rules) {
        for (EndpointUse use : rules.endpoints()) {
            Uris.emptyPart(context, use.uri()).ifPresent(reason -> {
                throw wrong(use, reason);
            });
        }
    }

    private static void requireUsable(CamelContext context, EndpointUse use, boolean hasBroker) {
        String uri = context.resolvePropertyPlaceholders(use.uri());
        requireScheme(new EndpointUse(use.owner(), uri));
        String scheme = uri.split(":", 2)[0];
        if (scheme.equals("jms") && !hasBroker) {
            throw wrong(use, "it needs a broker; name one with --broker URL");
        }
        if (scheme.equals("seda")) {
            throw wrong(use, "nothing in this program would take its messages out of memory");
        }
        Component component = context.getComponent(scheme, true, false);
        if (component == null) {
            throw wrong(
                    use,
                    "this program has only file:, sftp:, ftp(s):, http(s):, jms:, xiheader: and the rest of camel-core; add other components with --lib");
        }
        try {
            if (context.getEndpoint(RemoteUri.of(context, uri).forCamel()) instanceof XiHeaderEndpoint ours) {
                ours.createProducer();
            }
        } catch (RuntimeException e) {
            throw wrong(use, ErrorTexts.of(e));
        }
    }

    static BadInputException wrong(EndpointUse use, String reason) {
        return new BadInputException("The endpoint of the " + use.owner() + " cannot be used: " + reason);
    }
}
