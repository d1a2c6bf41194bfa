// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the part of XPath 1.0 that can be streamed. Whatever else it meets, valid or not, is left to the JDK. */
final class StepParser {
    private static final int MAX_NESTING = 20;
    private static final String NAME = "[\\p{L}_][\\p{L}\\p{Nd}_.-]*+";
    private static final Pattern NAME_TEST = Pattern.compile("(?:(" + NAME + "):)?(" + NAME + "|\\*)");
    private static final Pattern TEXT = Pattern.compile("text\\s*\\(\\s*\\)");
    private static final Pattern LITERAL = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d+)?");
    private static final Pattern POSITION = Pattern.compile("\\[\\s*([1-9]\\d{0,8})\\s*]");
    private static final Pattern LOCAL_NAME =
            Pattern.compile("\\[\\s*local-name\\(\\)\\s*=\\s*(['\"])(" + NAME + ")\\1\\s*]");
    private static final Pattern COMPARISON = Pattern.compile("!=|<=|>=|=|<|>");
    private static final Pattern NOT = Pattern.compile("not\\s*\\(");
    private static final Pattern AND = Pattern.compile("and(?=[\\s(@])");
    private static final Pattern OR = Pattern.compile("or(?=[\\s(@])");

    private final String text;
    private final Map<String, String> namespaces;
    private int at;
    private int nesting;
    private boolean streamable = true;

    private StepParser(String text, Map<String, String> namespaces) {
        this.text = text;
        this.namespaces = namespaces;
    }

    /** The steps from the document's root; none if the expression cannot be streamed. */
    static List<LocationStep> parse(String text, Map<String, String> namespaces) {
        StepParser parser = new StepParser(text, namespaces);
        boolean deep = parser.take("//");
        if (!deep) {
            parser.take("/");
        }
        List<LocationStep> steps = parser.path(deep);
        parser.skipBlanks();
        return parser.streamable && parser.at == text.length() && isBounded(steps) ? steps : List.of();
    }

    // With // on both sides of an open predicate, the ways to reach a node multiply with the document's depth.
    private static boolean isBounded(List<LocationStep> steps) {
        boolean deep = false;
        boolean waitingBelowDeep = false;
        for (LocationStep step : steps) {
            if (step.deep() && waitingBelowDeep) {
                return false;
            }
            deep |= step.deep();
            waitingBelowDeep |= deep && step.waits();
        }
        return true;
    }

    private List<LocationStep> path(boolean startsDeep) {
        List<LocationStep> steps = new ArrayList<>(List.of(step(startsDeep)));
        while (streamable && steps.get(steps.size() - 1).kind() == LocationStep.Kind.ELEMENT) {
            boolean deep = take("//");
            if (!deep && !take("/")) {
                break;
            }
            steps.add(step(deep));
        }
        return steps;
    }

    private LocationStep step(boolean deep) {
        streamable &= !deep || nesting == 0;
        if (take(TEXT) != null) {
            return new LocationStep(deep, LocationStep.Kind.TEXT, null, null, 0, null);
        }
        boolean attribute = take("@");
        Matcher test = take(NAME_TEST);
        if (test == null) {
            streamable = false;
            return LocationStep.ANY_DESCENDANT;
        }
        String name = test.group(2).equals("*") ? null : test.group(2).intern();
        String namespace = name == null ? null : "";
        if (test.group(1) != null) {
            streamable &= namespaces.containsKey(test.group(1));
            namespace = namespaces.getOrDefault(test.group(1), "").intern();
        }
        if (attribute) {
            return new LocationStep(deep, LocationStep.Kind.ATTRIBUTE, namespace, name, 0, null);
        }
        Matcher localName = name == null ? take(LOCAL_NAME) : null;
        Matcher position = take(POSITION);
        List<LocationStep.Filter> filters = new ArrayList<>();
        while (streamable && take("[")) {
            filters.add(enclosed("]"));
        }
        return new LocationStep(
                deep,
                LocationStep.Kind.ELEMENT,
                namespace,
                localName == null ? name : localName.group(2).intern(),
                position == null ? 0 : Integer.parseInt(position.group(1)),
                filters.isEmpty() ? null : new LocationStep.Junction(true, filters));
    }

    private LocationStep.Filter enclosed(String closing) {
        streamable &= ++nesting <= MAX_NESTING;
        List<LocationStep.Filter> alternatives = new ArrayList<>();
        while (streamable && (alternatives.isEmpty() || take(OR) != null)) {
            List<LocationStep.Filter> all = new ArrayList<>();
            do {
                all.add(operand());
            } while (streamable && take(AND) != null);
            alternatives.add(new LocationStep.Junction(true, all));
        }
        nesting--;
        streamable &= take(closing);
        return new LocationStep.Junction(false, alternatives);
    }

    private LocationStep.Filter operand() {
        if (take(NOT) != null) {
            return new LocationStep.Not(enclosed(")"));
        }
        if (take("(")) {
            return enclosed(")");
        }
        List<LocationStep> path = take("./") || !take(".") ? path(false) : List.of();
        Matcher comparison = take(COMPARISON);
        return new LocationStep.Some(path, comparison == null ? new Check.Exists() : check(comparison.group()));
    }

    private Check check(String operator) {
        Matcher number = take(NUMBER);
        if (number != null) {
            return new Check.Numeric(operator, Double.parseDouble(number.group()));
        }
        Matcher literal = take(LITERAL);
        if (literal == null || !(operator.equals("=") || operator.equals("!="))) {
            streamable = false;
            return new Check.Exists();
        }
        String value = literal.group(literal.group(1) == null ? 2 : 1);
        return operator.equals("=") ? new Check.OneOf(Set.of(value)) : new Check.Differs(value);
    }

    private boolean take(String token) {
        skipBlanks();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern token) {
        skipBlanks();
        Matcher matcher = token.matcher(text).region(at, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private void skipBlanks() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
    }
}
