// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.camel.Message;
import org.apache.camel.builder.PredicateBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.ValueBuilder;
import org.apache.camel.model.ChoiceDefinition;

/**
 * Finds a message's priority by its sender and interface. Each sender has ten rules, one of them with a wildcard. The
 * messages hit all rules evenly, in random order, and one in eleven hits none.
 */
final class RulesJob implements ShortJob {
    private static final int PER_SENDER = 10;
    private static final int INPUTS = 10_000;
    private static final String SENDER = HeaderField.SENDER_SERVICE.camelHeader();
    private static final String INTERFACE = HeaderField.INTERFACE.camelHeader();

    private final List<Rule> rules = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();

    RulesJob(int count) {
        for (int i = 0; i < count; i++) {
            int kind = i % PER_SENDER;
            rules.add(new Rule(sender(i / PER_SENDER), kind == 0 ? "Report*" : name(kind), priority(i)));
        }
        Random random = new Random(1);
        for (int i = 0; i < INPUTS; i++) {
            int sender = random.nextInt(count / PER_SENDER);
            int kind = random.nextInt(PER_SENDER + 1);
            inputs.add(new Input(
                    sender(sender), name(kind), kind == PER_SENDER ? "normal" : priority(sender * PER_SENDER + kind)));
        }
    }

    private static String sender(int number) {
        return "SYSTEM_" + number;
    }

    private static String name(int kind) {
        return (kind == 0 ? "Report" : "Order") + kind + "_Out";
    }

    private static String priority(int rule) {
        return rule % 3 == 0 ? "high" : "low";
    }

    void ours(RouteBuilder routes) {
        StringBuilder yaml = new StringBuilder("version: 1\npriorities:\n");
        for (int i = 0; i < rules.size(); i++) {
            Rule rule = rules.get(i);
            yaml.append("  - {name: rule%d, priority: %s, match: {senderService: %s, interface: %s}}\n"
                    .formatted(i, rule.priority, rule.sender, rule.pattern));
        }
        RunningRoutes.component(routes, yaml.toString());
        routes.from(RunningRoutes.IN).to("xiheader:prioritize");
    }

    /** With Java predicates, which are faster than those of the simple language. */
    void choice(RouteBuilder routes) {
        ChoiceDefinition choice = routes.from(RunningRoutes.IN).choice();
        for (Rule rule : rules) {
            ValueBuilder name = routes.header(INTERFACE);
            choice.when(PredicateBuilder.and(
                            routes.header(SENDER).isEqualTo(rule.sender),
                            rule.pattern.endsWith("*")
                                    ? name.startsWith(rule.pattern.replace("*", ""))
                                    : name.isEqualTo(rule.pattern)))
                    .setHeader(XiHeaderConstants.PRIORITY, routes.constant(rule.priority));
        }
        choice.otherwise().setHeader(XiHeaderConstants.PRIORITY, routes.constant("normal"));
    }

    @Override
    public int inputs() {
        return INPUTS;
    }

    @Override
    public void fill(Message message, int input) {
        message.setHeader(SENDER, inputs.get(input).sender);
        message.setHeader(INTERFACE, inputs.get(input).name);
    }

    @Override
    public Object expected(int input) {
        return inputs.get(input).priority;
    }

    @Override
    public Object answer(Message message) {
        return message.getHeader(XiHeaderConstants.PRIORITY);
    }

    private record Rule(String sender, String pattern, String priority) {}

    private record Input(String sender, String name, String priority) {}
}
