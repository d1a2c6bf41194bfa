// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import io.xiheader.header.Address;
import io.xiheader.internal.rules.YamlWriter.Item;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.Keep;
import io.xiheader.routing.Lookup;
import io.xiheader.routing.NoReceiver;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.routing.Target;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the model under the keys of a rules file, and nothing that is the default. */
public final class RulesWriter {
    private final Function<Object, List<String>> comments;

    public RulesWriter(Function<Object, List<String>> comments) {
        this.comments = comments;
    }

    public String write(Rules rules) {
        Item sections = new Item(rules)
                .put("namespaces", map(rules.namespaces()))
                .put("valueMappings", rules.valueMappings())
                .put("conversions", conversions(rules.conversions()))
                .put("parties", each(rules.parties(), RulesWriter::party))
                .put("senders", each(rules.senders(), RulesWriter::sender))
                .put("receivers", each(rules.receivers(), RulesWriter::receiver))
                .put("routing", each(rules.routing(), RulesWriter::entry))
                .put("priorities", each(rules.priorities(), RulesWriter::priority))
                .put("alerts", each(rules.alerts(), RulesWriter::alert));
        return "version: " + Rules.VERSION + "\n" + new YamlWriter(comments).write(sections);
    }

    /** One priority rule on one line. */
    public static String line(PriorityRule rule) {
        return YamlWriter.flow(priority(rule));
    }

    /** One sender on one line. */
    public static String line(Sender sender) {
        return YamlWriter.flow(sender(sender));
    }

    private static <T> List<Object> each(List<T> parts, Function<T, Object> writer) {
        return parts.stream().map(writer).toList();
    }

    private static Item map(Map<String, String> texts) {
        return new Item(texts, new LinkedHashMap<>(texts));
    }

    private static Item party(Partner partner) {
        return new Item(partner)
                .put("name", partner.name())
                .put(
                        "identifiers",
                        each(
                                partner.identifiers(),
                                id -> new Item(id)
                                        .put("agency", id.agency())
                                        .put("scheme", id.scheme())
                                        .put("value", id.name())));
    }

    private static Item sender(Sender sender) {
        return new Item(sender)
                .put("party", sender.party())
                .put("service", sender.service())
                .put("login", sender.login())
                .put("ackTo", sender.ackTo())
                .put("endpoint", sender.endpoint())
                .put("interface", sender.senderInterface().name())
                .put("namespace", sender.senderInterface().namespace())
                .put("format", sender.format())
                .put("adapter", sender.adapter())
                .putAll(sender.options(), SenderOption.ALL);
    }

    private static Item receiver(Receiver receiver) {
        return new Item(receiver)
                .put("party", receiver.party())
                .put("service", receiver.service())
                .put("scheme", receiver.scheme())
                .put("endpoint", receiver.endpoint())
                .putAll(receiver.options(), ReceiverOption.ALL);
    }

    private static Item conversions(Map<String, Conversion> conversions) {
        Item all = new Item(conversions);
        conversions.forEach((name, conversion) -> all.values()
                .put(
                        name,
                        new Item(conversion)
                                .putAll(conversion.options(), ConversionOption.OF_CONVERSION)
                                .put(
                                        "records",
                                        each(
                                                conversion.records(),
                                                record -> new Item(record)
                                                        .put("name", record.name())
                                                        .putAll(record.options(), ConversionOption.OF_RECORD)))));
        return all;
    }

    private static Item priority(PriorityRule rule) {
        return new Item(rule)
                .put("name", rule.name())
                .put("priority", rule.priority().toString())
                .put("match", map(rule.match().asMap()));
    }

    private static Item alert(AlertRule rule) {
        boolean all = rule.events().size() == AlertRule.Event.values().length;
        return new Item(rule)
                .put("endpoint", rule.endpoint())
                .put(
                        "events",
                        all
                                ? List.of()
                                : rule.events().stream().map(Object::toString).toList())
                .put("match", map(rule.match().asMap()));
    }

    private static Item entry(RoutingEntry entry) {
        NoReceiver outcome = entry.noReceiver();
        Item search = new Item(entry.search());
        entry.search()
                .forEach((key, value) -> search.put(
                        key,
                        value instanceof Operand.XPath xpath && xpath.multiline()
                                ? xpath.expression()
                                : operand(value)));
        return new Item(entry)
                .put("name", entry.name())
                .put("match", map(entry.match().asMap()))
                .put("namespaces", map(entry.namespaces()))
                .put("logins", entry.logins())
                .put("schema", entry.schema())
                .put("search", search)
                .put(
                        "noReceiver",
                        outcome.ignore()
                                ? "ignore"
                                : new Item(outcome).put("to", each(outcome.to(), RulesWriter::target)))
                .put("keep", keep(entry.keep()))
                .put("rules", each(entry.rules(), RulesWriter::rule))
                .put("interfaces", each(entry.interfaces(), RulesWriter::target));
    }

    private static Item keep(Keep keep) {
        Duration period = keep.documents();
        String documents = period == null
                ? ""
                : period.equals(Duration.ofDays(period.toDays())) ? period.toDays() + "d" : period.toString();
        return new Item(keep)
                .put("documents", documents)
                .put("sent", keep.sent() ? true : "")
                .put("calls", keep.calls() ? true : "");
    }

    private static Item rule(Rule rule) {
        Item item = new Item(rule).put("when", when(rule.when())).put("to", each(rule.to(), RulesWriter::target));
        Lookup lookup = rule.lookup();
        if (lookup != null) {
            if (lookup.source() instanceof Lookup.FromEndpoint source) {
                item.put("fromEndpoint", source.endpoint());
            } else if (lookup.source() instanceof Lookup.FromContent source) {
                Item address = new Item(source);
                for (int i = 0; i < Rules.ADDRESS_KEYS.size(); i++) {
                    Operand part = source.operands().get(i);
                    address.put(
                            Rules.ADDRESS_KEYS.get(i),
                            part instanceof Operand.Constant constant ? constant.text() : operand(part));
                }
                item.put("fromContent", address);
            }
            item.put(lookup.source() instanceof Lookup.FromMessage ? "fromMessage" : "authorised", lookup.authorised());
        }
        return item.put("todo", rule.todo());
    }

    private static Object target(Target target) {
        if (target.equals(Target.of(target.receiver()))) {
            return target.receiver();
        }
        Address address = Address.parse(target.receiver());
        return new Item(target)
                .put("party", address.party().name())
                .put("service", address.service())
                .put("interface", target.receiverInterface().name())
                .put("namespace", target.receiverInterface().namespace())
                .put("when", when(target.when()))
                .put("mapping", target.mappings().request())
                .put("responseMapping", target.mappings().response())
                .put("faultMapping", target.mappings().fault())
                .put("inOrder", target.inOrder() ? true : "")
                .put("todo", target.todo());
    }

    private static List<Object> when(Condition when) {
        return each(when instanceof Condition.All ? when.parts() : List.of(when), RulesWriter::condition);
    }

    private static Item condition(Condition condition) {
        if (condition instanceof Condition.Todo todo) {
            return new Item(todo).put("todo", todo.text());
        }
        if (!(condition instanceof Condition.Comparison comparison)) {
            return new Item(condition)
                    .put(
                            condition instanceof Condition.All ? "all" : "any",
                            each(condition.parts(), RulesWriter::condition));
        }
        Item item = operand(comparison.operand());
        Object values = comparison.values().size() == 1 ? comparison.values().get(0) : comparison.values();
        switch (comparison.operator()) {
            case EQUALS -> item.values().put("equals", values);
            case NOT_EQUALS -> item.values().put("notEquals", values);
            case LIKE -> item.values().put("like", values);
            case EXISTS, MISSING -> item.put("exists", comparison.operator() == Condition.Operator.EXISTS);
        }
        return item;
    }

    private static Item operand(Operand operand) {
        Item item = new Item(operand);
        if (operand instanceof Operand.XPath xpath) {
            return item.put("xpath", xpath.expression()).put("multiline", xpath.multiline() ? "" : false);
        }
        if (operand instanceof Operand.Dynamic dynamic) {
            return item.put(
                    "dynamic",
                    new Item(dynamic).put("namespace", dynamic.namespace()).put("name", dynamic.name()));
        }
        return item.put("header", operand.toString());
    }
}
