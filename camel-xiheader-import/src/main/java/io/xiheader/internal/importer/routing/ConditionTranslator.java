// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.format.idoc.ControlRecord;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.xpath.PayloadPath;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Condition.Comparison;
import io.xiheader.routing.Condition.Operator;
import io.xiheader.routing.Operand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates the conditions of one object. What cannot be carried over becomes a todo in its place. */
final class ConditionTranslator {

    private static final Pattern IDOC_CONTROL_FIELD =
            Pattern.compile("(SND|RCV)(POR|PRT|PRN|PFC|SAD|LAD)|MES(TYP|COD|FCT)|(IDOC|CIM)TYP|STD(VRS|MES)?|TEST");
    private static final Pattern NUMERIC_TYPE =
            Pattern.compile("xsd:(\\w*[iI]nteger|int|long|short|byte|decimal|float|double)");

    private final EntryDraft entry;
    private final Map<String, String> ownPrefixes;

    ConditionTranslator(EntryDraft entry, Map<String, String> ownPrefixes) {
        this.entry = entry;
        this.ownPrefixes = ownPrefixes;
    }

    /** All of these, without needless nesting. */
    static Condition and(List<Condition> conditions) {
        return Condition.all(conditions.stream()
                .flatMap(part -> part instanceof Condition.All ? part.parts().stream() : Stream.of(part))
                .distinct()
                .toArray(Condition[]::new));
    }

    Condition translate(Pi.When when) {
        if (when.lost()) {
            return new Condition.Todo(
                    entry.todo(Gap.MISSING, "a rule refers to a condition that the export does not hold"));
        }
        List<Set<Condition>> blocks = when.blocks().stream()
                .<Set<Condition>>map(block ->
                        block.stream().map(this::translate).collect(Collectors.toCollection(LinkedHashSet::new)))
                .distinct()
                .toList();
        return blocks.isEmpty()
                ? Condition.always()
                : Condition.any(merged(blocks).stream()
                        .map(block -> and(List.copyOf(block)))
                        .toArray(Condition[]::new));
    }

    /**
     * What the value reads.
     *
     * @throws IllegalArgumentException with the reason, if a rules file cannot say it
     */
    Operand operand(Pi.Value value) {
        String text = value.text().strip();
        return switch (value.kind()) {
            case CONSTANT -> Operand.constant(text);
            case XPATH -> {
                // Fails on a prefix that this configuration does not declare, even if another one does.
                PayloadPath.compile(text, ownPrefixes);
                yield new Operand.XPath(entry.whole().prefixes.rewrite(text, ownPrefixes), value.multiline());
            }
            case CONTEXT -> contextObject(value.namespace().strip(), text);
            case UNKNOWN -> throw new IllegalArgumentException("the kind of operand '" + text + "' is not known");
        };
    }

    private Operand contextObject(String namespace, String name) {
        if (namespace.startsWith(Pi.SYSTEM + "/")) {
            entry.attributes().add(new Operand.Dynamic(namespace, name));
            return Operand.dynamic(namespace, name);
        }
        if (namespace.equals(ControlRecord.NAMESPACE)
                && IDOC_CONTROL_FIELD.matcher(name).matches()) {
            return Operand.xpath("/*/IDOC/EDI_DC40/" + name).firstOnly();
        }
        return HeaderField.byName(name)
                .filter(field -> namespace.equals(Pi.SYSTEM))
                .map(Operand::header)
                .orElseThrow(() -> new IllegalArgumentException(
                        "the context object " + name + " of " + namespace + " is not known"));
    }

    private Condition translate(Pi.Test test) {
        String operator = test.operator().strip().toUpperCase(Locale.ROOT);
        String constant = test.right().text();
        try {
            Operand left = operand(test.left());
            if (operator.equals("EX")) {
                return (left instanceof Operand.XPath xpath ? Operand.xpath(xpath.expression()) : left).exists();
            }
            if (!test.right().isConstant()) {
                throw new IllegalArgumentException("the right side is no constant");
            }
            return switch (operator) {
                case "EQ" -> typed(test, left, left.isEqualTo(constant));
                case "NE" -> typed(test, left, left.isNotEqualTo(constant));
                case "CP" -> left.isLike(constant);
                default -> throw new IllegalArgumentException("the operator is not known");
            };
        } catch (IllegalArgumentException e) {
            return new Condition.Todo(entry.todo(Gap.CONDITION, describe(test) + ": " + e.getMessage()));
        }
    }

    /** Whether PI takes 007 for 7 under a numeric type is not known, so just the messages for which it matters stop. */
    private Condition typed(Pi.Test test, Operand left, Condition asText) {
        String type = test.left().datatype().strip();
        String constant = test.right().text().strip();
        if (type.isEmpty() || type.equals("xsd:string")) {
            return asText;
        }
        if (left instanceof Operand.XPath xpath
                && NUMERIC_TYPE.matcher(type).matches()
                && constant.matches("-?\\d+(\\.\\d+)?")
                && xpath.expression().matches("[\\p{L}\\p{N}_.:/@*-]*[\\p{L}\\p{N}_*]")) {
            Operand sameNumber = Operand.xpath(xpath.expression() + "[. = " + constant + "]");
            Condition open = new Condition.Todo(entry.todo(
                    Gap.CONDITION,
                    describe(test) + " has the type " + type
                            + "; decide whether other spellings of the number are equal"));
            return ((Comparison) asText).operator() == Operator.EQUALS
                    ? Condition.any(asText, Condition.all(sameNumber.exists(), open))
                    : Condition.all(asText, Condition.any(sameNumber.isMissing(), open));
        }
        entry.note(Gap.DATATYPE, describe(test) + " has the type " + type);
        return asText;
    }

    private static String describe(Pi.Test test) {
        String operator = test.operator().strip();
        return test.left().describe() + " " + operator
                + (operator.equals("EX") ? "" : " " + test.right().describe());
    }

    /** PI has no lists of values, so its blocks repeat all but one test. Those become one block with a list. */
    private static List<Set<Condition>> merged(List<Set<Condition>> blocks) {
        List<Comparison> kinds = blocks.stream()
                .flatMap(Set::stream)
                .filter(Comparison.class::isInstance)
                .map(Comparison.class::cast)
                .filter(test -> test.operator() == Operator.EQUALS || test.operator() == Operator.LIKE)
                .collect(Collectors.toMap(
                        ConditionTranslator::kind, test -> test, (first, later) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
        List<Set<Condition>> result = blocks;
        for (Comparison example : kinds) {
            result = mergedOn(example, result);
        }
        return result;
    }

    private static List<Set<Condition>> mergedOn(Comparison example, List<Set<Condition>> blocks) {
        Map<Set<Condition>, Set<String>> valuesByRest = new LinkedHashMap<>();
        List<Set<Condition>> result = new ArrayList<>();
        for (Set<Condition> block : blocks) {
            List<Condition> alike = block.stream()
                    .filter(test -> test instanceof Comparison comparison
                            && kind(comparison).equals(kind(example)))
                    .toList();
            if (alike.size() == 1) {
                Set<Condition> rest = new LinkedHashSet<>(block);
                rest.remove(alike.get(0));
                valuesByRest
                        .computeIfAbsent(rest, absent -> new TreeSet<>())
                        .addAll(((Comparison) alike.get(0)).values());
            } else {
                result.add(block);
            }
        }
        valuesByRest.forEach((rest, values) -> {
            Set<Condition> block = new LinkedHashSet<>(rest);
            block.add(new Comparison(example.operand(), example.operator(), List.copyOf(values)));
            result.add(block);
        });
        return result;
    }

    private static List<Object> kind(Comparison test) {
        return List.of(test.operand(), test.operator());
    }
}
