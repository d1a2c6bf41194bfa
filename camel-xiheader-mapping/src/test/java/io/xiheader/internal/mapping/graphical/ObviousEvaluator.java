// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.graphical.model.MappingXml;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** The rules for queues and targets, on whole lists and a DOM, with no thought for speed. */
final class ObviousEvaluator {
    private static final String S = "SUPPRESS";

    private final Element root;
    private final boolean missingIsEmpty;
    private final boolean consumes;
    private final boolean repeats;

    /** A constant has one context of one value, which serves wherever one is needed. */
    private record Queue(List<List<String>> contexts, boolean constant) {
        List<String> values() {
            return contexts.stream().flatMap(List::stream).toList();
        }

        Queue each(UnaryOperator<List<String>> function) {
            return new Queue(contexts.stream().map(function).toList(), constant);
        }
    }

    /** A place for a target's children; {@code made} if they are written there. */
    private record Place(boolean made, StringBuilder content) {}

    ObviousEvaluator(Element root, boolean missingIsEmpty, boolean consumes, boolean repeats) {
        this.root = root;
        this.missingIsEmpty = missingIsEmpty;
        this.consumes = consumes;
        this.repeats = repeats;
    }

    /** What the root holds, or "fails" if a mandatory field has no value. */
    String evaluate(List<Draft.Field> fields) {
        Place top = new Place(true, new StringBuilder());
        try {
            fields.forEach(field -> fill(field, List.of(top)));
        } catch (IllegalStateException e) {
            return "fails";
        }
        return top.content.toString();
    }

    private void fill(Draft.Field field, List<Place> parents) {
        Queue queue = queue(field.input());
        List<Place> places = new ArrayList<>();
        List<Runnable> writes = new ArrayList<>();
        for (int i = 0; i < parents.size(); i++) {
            Place parent = parents.get(i);
            boolean left = queue.constant || i < queue.contexts.size();
            List<String> context = left ? queue.contexts.get(queue.constant ? 0 : i) : List.of();
            if (!left
                    && field.min() > 0
                    && field.input().name().equals("removeContexts")
                    && !queue.values().isEmpty()) {
                context = List.of(queue.values().get(queue.values().size() - 1));
            }
            int made = 0;
            for (String value : context) {
                Place place = new Place(
                        parent.made && !value.equals(S) && made < field.max(),
                        new StringBuilder(field.children().isEmpty() ? value : ""));
                places.add(place);
                if (place.made) {
                    made++;
                    writes.add(() -> parent.content.append(
                            place.content.isEmpty()
                                    ? "<" + field.name() + "/>"
                                    : "<" + field.name() + ">" + place.content + "</" + field.name() + ">"));
                }
            }
            if (left && context.isEmpty() && consumes) {
                places.add(new Place(false, new StringBuilder()));
            }
            if (parent.made && made < field.min()) {
                throw new IllegalStateException();
            }
        }
        field.children().forEach(child -> fill(child, places));
        writes.forEach(Runnable::run);
    }

    private Queue input(Box box) {
        return "false".equals(box.settings().get("keepss"))
                ? queue(box)
                        .each(context -> context.stream()
                                .filter(value -> !value.equals(S))
                                .toList())
                : queue(box);
    }

    private Queue queue(Box box) {
        if (box.name().startsWith("/")) {
            return source(box);
        }
        List<Queue> in = box.inputs().stream().map(this::input).toList();
        Queue first = in.isEmpty() ? null : in.get(0);
        return switch (box.name()) {
            case "const" -> new Queue(List.of(List.of(box.settings().get("value"))), true);
            case "CopyValue" ->
                new Queue(
                        List.of(List.of(
                                first.values().size() > 1 ? first.values().get(1) : S)),
                        true);
            case "concat" -> paired(in, -1, v -> v.contains(S) ? S : v.get(0) + v.get(1));
            case "length" ->
                paired(in, -1, v -> v.contains(S) ? S : "" + v.get(0).length());
            case "stringEquals" ->
                paired(in, -1, v -> v.contains(S) ? S : "" + v.get(0).equals(v.get(1)));
            case "createIf" -> paired(in, -1, v -> v.get(0).equals("true") ? "" : S);
            case "iF", "iFS" ->
                paired(in, 1, v -> v.get(1).equals(S) ? S : v.get(v.get(1).equals("true") ? 0 : 2));
            case "ifWithoutElse" -> paired(in, 0, v -> v.get(0).equals("true") ? v.get(1) : S);
            case "exists" -> first.each(c -> c.isEmpty() ? List.of("false") : Collections.nCopies(c.size(), "true"));
            case "mapWithDefault" -> first.each(c -> c.isEmpty() ? List.of("D") : c);
            case "count" ->
                first.each(c -> List.of(
                        "" + c.stream().filter(value -> !value.equals(S)).count()));
            case "index" ->
                first.each(c -> IntStream.range(0, c.size())
                        .mapToObj(i -> c.get(i).equals(S) ? S : "" + i)
                        .toList());
            case "sort" -> first.each(c -> c.stream().sorted().toList());
            case "removeContexts" -> new Queue(List.of(first.values()), false);
            case "collapseContexts" ->
                new Queue(
                        List.of(first.contexts.stream()
                                .map(c -> c.isEmpty() ? "" : c.get(0))
                                .toList()),
                        false);
            case "SplitByValue" -> split(first, box.settings().get("type"));
            case "formatByExample" -> shaped(first.values(), in.get(1));
            case "useOneAsMany" ->
                shaped(
                        IntStream.range(0, first.contexts.size())
                                .boxed()
                                .flatMap(i -> in.get(1).contexts.get(i).stream()
                                        .map(value -> first.contexts.get(i).get(0)))
                                .toList(),
                        in.get(2));
            default -> throw new IllegalArgumentException(box.name());
        };
    }

    private Queue source(Box box) {
        String path = box.name();
        String context = box.settings().getOrDefault("context", path.substring(0, path.lastIndexOf('/')));
        List<Optional<Element>> owners = List.of(Optional.of(root));
        for (String step : Stream.of(context.split("/", -1)).skip(2).toList()) {
            owners = owners.stream()
                    .flatMap(owner -> {
                        List<Element> found = owner.map(element -> MappingXml.all(element, step))
                                .orElse(List.of());
                        return found.isEmpty() && missingIsEmpty
                                ? Stream.of(Optional.<Element>empty())
                                : found.stream().map(Optional::of);
                    })
                    .toList();
        }
        List<List<String>> contexts = owners.stream()
                .map(owner -> owner.stream()
                        .flatMap(element -> MappingXml.all(element, path.substring(context.length() + 1)).stream())
                        .map(element -> MappingXml.all(element, "*").isEmpty() ? element.getTextContent() : "")
                        .toList())
                .toList();
        return new Queue(contexts.isEmpty() ? List.of(List.of()) : contexts, false);
    }

    private Queue paired(List<Queue> inputs, int needed, Function<List<String>, String> function) {
        List<List<String>> contexts = new ArrayList<>();
        boolean constant = inputs.stream().allMatch(Queue::constant);
        for (int c = 0;
                c
                        < inputs.stream()
                                .mapToInt(queue -> queue.contexts.size())
                                .max()
                                .orElseThrow();
                c++) {
            List<List<String>> lists = new ArrayList<>();
            int length = constant ? 1 : 0;
            for (Queue queue : inputs) {
                List<String> last = queue.contexts.get(queue.contexts.size() - 1);
                if (!queue.constant && c < queue.contexts.size()) {
                    lists.add(queue.contexts.get(c));
                    length = Math.max(length, queue.contexts.get(c).size());
                } else {
                    lists.add(
                            (queue.constant || repeats) && !last.isEmpty()
                                    ? List.of(last.get(last.size() - 1))
                                    : List.of());
                }
            }
            boolean lacks = needed < 0
                    ? lists.contains(List.<String>of())
                    : lists.get(needed).isEmpty();
            contexts.add(IntStream.range(0, lacks ? 0 : length)
                    .mapToObj(i -> function.apply(lists.stream()
                            .map(list -> list.isEmpty() ? S : list.get(Math.min(i, list.size() - 1)))
                            .toList()))
                    .toList());
        }
        return new Queue(contexts, constant);
    }

    private static Queue split(Queue queue, String type) {
        List<List<String>> contexts = new ArrayList<>();
        for (List<String> context : queue.contexts) {
            contexts.add(new ArrayList<>());
            for (int i = 0; i < context.size(); i++) {
                String value = context.get(i);
                boolean separator = type.equals("1") && value.isEmpty();
                if (separator
                        || (i > 0 && (type.equals("0") || (type.equals("2") && !value.equals(context.get(i - 1)))))) {
                    contexts.add(new ArrayList<>());
                }
                if (!separator) {
                    contexts.get(contexts.size() - 1).add(value);
                }
            }
        }
        return new Queue(contexts, false);
    }

    private static Queue shaped(List<String> values, Queue example) {
        Deque<String> left = new ArrayDeque<>(values);
        return example.each(
                context -> context.stream().map(value -> left.removeFirst()).toList());
    }
}
