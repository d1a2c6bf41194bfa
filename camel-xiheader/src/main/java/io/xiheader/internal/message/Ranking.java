// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.Priority;
import io.xiheader.priority.PriorityRule;
import java.util.Optional;
import org.apache.camel.Message;

/**
 * A message's priority.
 *
 * @param rule the name of the rule that gave it; empty if it is the message's own, or the default
 */
public record Ranking(Priority priority, String rule) {
    private static final String JMS_HEADER = "JMSPriority";

    /** The rule's priority; without one, what the route has set, or what the message came with, or normal. */
    public static Ranking of(Optional<PriorityRule> rule, Message message) {
        return rule.isPresent() ? new Ranking(rule.get().priority(), rule.get().name()) : new Ranking(own(message), "");
    }

    public void putOn(Message message) {
        message.setHeader(XiHeaderConstants.PRIORITY, priority.toString());
        XiHeaders.setOrRemove(message, XiHeaderConstants.PRIORITY_RULE, rule.isEmpty() ? null : rule);
    }

    private static Priority own(Message message) {
        Object set = message.getHeader(XiHeaderConstants.PRIORITY);
        // What a rule gave the message earlier, maybe for another receiver, is not its own.
        if (set != null && message.getHeader(XiHeaderConstants.PRIORITY_RULE) == null) {
            return Priority.parse(set.toString());
        }
        String name =
                message.getHeader(XiHeaderConstants.JMS_PRIORITY) == null ? JMS_HEADER : XiHeaderConstants.JMS_PRIORITY;
        Object number = message.getHeader(name);
        if (number == null) {
            return Priority.NORMAL;
        }
        String digit = number.toString().strip();
        if (digit.length() != 1 || digit.charAt(0) < '0' || digit.charAt(0) > '9') {
            throw new InvalidHeaderException(name, digit, "a number from 0 to 9");
        }
        return Priority.ofJms(digit.charAt(0) - '0');
    }
}
