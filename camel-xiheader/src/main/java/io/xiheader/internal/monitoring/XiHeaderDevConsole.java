// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.QueueStatistics;
import io.xiheader.rules.RuleSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.camel.spi.annotations.DevConsole;
import org.apache.camel.support.console.AbstractDevConsole;
import org.apache.camel.util.json.JsonArray;
import org.apache.camel.util.json.JsonObject;

/** The rules in force and the state of the queues. It shows no endpoint and no payload. */
@DevConsole(name = "xiheader", displayName = "XI Header", description = "XI rules and queues")
public class XiHeaderDevConsole extends AbstractDevConsole {
    public XiHeaderDevConsole() {
        super("camel", "xiheader", "XI Header", "XI rules and queues");
    }

    @Override
    protected String doCallText(Map<String, Object> options) {
        StringBuilder text = new StringBuilder();
        doCallJson(options).forEach((section, facts) -> {
            text.append(section).append(":\n");
            for (Object row : facts instanceof List<?> rows ? rows : List.of(facts)) {
                text.append(((Map<?, ?>) row)
                        .entrySet().stream().map(Object::toString).collect(Collectors.joining(" ", "    ", "\n")));
            }
        });
        return text.toString();
    }

    @Override
    protected JsonObject doCallJson(Map<String, Object> options) {
        JsonObject json = new JsonObject();
        Engines.find(getCamelContext().hasComponent("xiheader")).ifPresent(engine -> {
            json.put("rules", rules(engine));
            engine.operator().ifPresent(operator -> addQueues(json, operator.statistics()));
        });
        return json;
    }

    private static JsonObject rules(XiEngine engine) {
        RuleSet rules = engine.rulesSource().current();
        JsonObject json = new JsonObject();
        json.put("fingerprint", rules.fingerprint());
        json.put("receivers", rules.receivers().size());
        json.put("routingEntries", rules.routing().size());
        json.put("priorityRules", rules.priorities().size());
        if (engine.rulesSource().isWaiting()) {
            json.put("waiting", true);
        }
        engine.rulesSource().problem().ifPresent(problem -> json.put("problem", ErrorTexts.of(problem)));
        return json;
    }

    private static void addQueues(JsonObject json, QueueStatistics statistics) {
        JsonArray rows = new JsonArray();
        for (QueueStatistics.Figures figures : statistics.figures()) {
            JsonObject row = new JsonObject();
            row.put("queue", figures.queue());
            row.put("receiver", figures.receiver());
            row.put("priority", figures.priority().toString());
            row.put("depth", figures.depth());
            row.put("oldest", Objects.toString(figures.oldest(), ""));
            row.put("failed", figures.failed());
            row.put("expired", figures.expired());
            row.put("conflicts", figures.conflicts());
            row.put("delivered", figures.totals().delivered());
            row.put(
                    "paused",
                    statistics.pauses().stream()
                            .anyMatch(pause -> pause.receiver().equals(figures.receiver())));
            rows.add(row);
        }
        json.put("queues", rows);
    }
}
