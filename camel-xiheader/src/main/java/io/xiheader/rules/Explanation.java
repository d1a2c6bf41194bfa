// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.header.Party;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.match.Matching;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.Copy;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rules decide for a message, and why. Nothing was sent.
 *
 * @param copies none if the message is refused or ignored
 * @param failure why it is refused, if it is
 */
public record Explanation(
        RoutingTrace routing,
        List<Prioritized> copies,
        @Nullable RoutingException failure) {
    /**
     * A copy and its priority.
     *
     * @param rule the priority rule that applies, if any
     * @param beaten the less specific ones that match too
     * @param mapped whether it passes a mapping on its way
     */
    public record Prioritized(Copy copy, @Nullable PriorityRule rule, List<PriorityRule> beaten, boolean mapped) {
        /** The rule's priority, or else the message's own. */
        public Priority priority(Priority own) {
            return rule == null ? own : rule.priority();
        }
    }

    public boolean ignored() {
        return copies.isEmpty() && failure == null;
    }

    /** A report for people, about a message that has no priority of its own. */
    public String toText() {
        return toText(Priority.NORMAL);
    }

    /** A report for people, about a message with this priority of its own. */
    public String toText(Priority own) {
        StringBuilder text = new StringBuilder("Message: " + routing.message() + "\n\n");
        if (routing.entries().isEmpty()) {
            text.append("No routing entry matches.\n");
        }
        String role = "Routing entry: ";
        for (RoutingEntry entry : routing.entries()) {
            text.append(role).append(named(entry)).append('\n');
            role = "  more specific than: ";
        }
        routing.steps().forEach(step -> append(text, step, "  "));
        text.append('\n');
        if (failure != null) {
            text.append("Refused: ").append(failure.getMessage()).append('\n');
        } else {
            text.append(ignored() ? "Ignored: no rule gives a receiver.\n" : "Receivers:\n");
        }
        copies.forEach(copy -> append(text, copy, own));
        return text.toString();
    }

    private static void append(StringBuilder text, RoutingTrace.Step step, String indent) {
        String mark = switch (step.outcome()) {
            case HOLDS -> "[yes] ";
            case FAILS -> "[no]  ";
            case OPEN -> "[?]   ";
        };
        text.append(indent).append(mark).append(step.text());
        List<String> found = step.found();
        if (found != null) {
            text.append(found.isEmpty() ? "  (found nothing)" : "  (found '" + String.join("', '", found) + "')");
        }
        text.append('\n');
        step.parts().forEach(part -> append(text, part, indent + "      "));
    }

    private static void append(StringBuilder text, Prioritized prioritized, Priority own) {
        XiHeader header = prioritized.copy().header();
        Party party = header.receiver().party();
        text.append("  ").append(prioritized.copy().receiver());
        if (!party.isOwnName()) {
            text.append(", addressed as ").append(party.scheme()).append(' ').append(party.name());
        }
        if (!header.receiverInterface().equals(header.senderInterface())) {
            text.append(", interface ").append(header.receiverInterface());
        }
        text.append(prioritized.mapped() ? ", mapped" : "");
        header.queueId().ifPresent(queue -> text.append(", in order in queue ").append(queue));
        PriorityRule rule = prioritized.rule();
        text.append("\n    priority ")
                .append(prioritized.priority(own))
                .append(rule == null ? ": no priority rule matches" : " by rule " + named(rule))
                .append('\n');
        prioritized
                .beaten()
                .forEach(beaten -> text.append("      more specific than: ")
                        .append(named(beaten))
                        .append('\n'));
    }

    private static String named(Matching rule) {
        String match = rule.match().toString();
        return rule.name().equals(match) ? match : rule.name() + " " + match;
    }
}
