// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Priority;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.priority.PriorityRule;
import io.xiheader.rules.Problem;
import io.xiheader.rules.RulesException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Priority rules and their problems, to and from JSON. */
final class RuleViews {
    private static final Map<String, HeaderField> FIELDS = new LinkedHashMap<>();

    static {
        Match.FIELDS.forEach(field -> FIELDS.put(Match.key(field), field));
    }

    private RuleViews() {}

    /** @param formerName in a draft, the name that a renamed rule has in the file */
    record Rule(
            @Nullable String name,
            @Nullable String priority,
            @Nullable Map<String, String> match,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String formerName) {}

    /** For a conflict, both rules and a message that both match; otherwise the one rule that is wrong, if known. */
    record Finding(
            String message, List<Rule> rules, @Nullable Map<String, String> example) {}

    static Rule view(PriorityRule rule) {
        return new Rule(rule.name(), rule.priority().toString(), rule.match().asMap(), null);
    }

    static List<Rule> views(List<PriorityRule> rules) {
        return rules.stream().map(RuleViews::view).toList();
    }

    static HeaderField field(String key) {
        HeaderField field = FIELDS.get(key);
        if (field == null) {
            throw new IllegalArgumentException("'" + key + "' is no attribute; expected one of " + FIELDS.keySet());
        }
        return field;
    }

    /** Reads a draft, and reports every rule that is wrong in itself. */
    static List<PriorityRule> parse(List<Rule> draft) {
        List<PriorityRule> rules = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (Rule rule : draft) {
            try {
                rules.add(parse(rule));
            } catch (IllegalArgumentException e) {
                String name = Objects.toString(rule.name, "");
                findings.add(new Finding("the rule '" + name + "': " + e.getMessage(), List.of(rule), null));
            }
        }
        if (!findings.isEmpty()) {
            throw refusal(findings);
        }
        return rules;
    }

    static ApiException refusal(RulesException e) {
        return refusal(e.problems().stream().map(RuleViews::finding).toList());
    }

    private static ApiException refusal(List<Finding> findings) {
        return new ApiException(422, "invalid-rules", findings.get(0).message).with("problems", findings);
    }

    private static PriorityRule parse(Rule rule) {
        // The match is required, so that forgetting it cannot make a rule for all messages.
        if (rule.match == null) {
            throw new IllegalArgumentException("match is missing; {} matches every message");
        }
        Match match = Match.ANY;
        for (Map.Entry<String, String> attribute : rule.match.entrySet()) {
            match = match.and(field(attribute.getKey()), attribute.getValue());
        }
        return new PriorityRule(
                Objects.toString(rule.name, ""), Priority.parse(Objects.toString(rule.priority, "")), match);
    }

    private static Finding finding(Problem problem) {
        Conflict conflict = problem.conflict();
        if (conflict != null
                && conflict.first() instanceof PriorityRule first
                && conflict.second() instanceof PriorityRule second) {
            Map<String, String> example = new LinkedHashMap<>();
            conflict.example().forEach((field, value) -> example.put(Match.key(field), value));
            return new Finding(problem.message(), views(List.of(first, second)), example);
        }
        return new Finding(problem.message(), List.of(), null);
    }
}
