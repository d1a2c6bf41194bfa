// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition, and the receivers that a message gets if it holds.
 *
 * @param todo if not empty, a message for which the rule holds fails with this text
 */
public record Rule(
        Condition when, List<Target> to, @Nullable Lookup lookup, String todo) {
    public Rule {
        to = List.copyOf(to);
        todo = Names.line("todo", todo);
    }

    public static Rule always() {
        return when(Condition.always());
    }

    public static Rule when(Condition condition) {
        return new Rule(condition, List.of(), null, "");
    }

    /** Adds receivers, each called {@code SERVICE} or {@code PARTY/SERVICE}. */
    public Rule to(String first, String... more) {
        return new Rule(
                when,
                Names.plus(
                        to,
                        Stream.concat(Stream.of(first), Stream.of(more))
                                .map(Target::of)
                                .toList()),
                lookup,
                todo);
    }

    public Rule to(Target target) {
        return new Rule(when, Names.plus(to, List.of(target)), lookup, todo);
    }

    /** Takes receivers from the message. Only these, where {@code *} is any text, are authorised. */
    public Rule fromMessage(String... authorised) {
        return from(new Lookup.FromMessage(), authorised);
    }

    /** Takes receivers from the {@code Receivers} document that a Camel endpoint returns. */
    public Rule fromEndpoint(String endpoint, String... authorised) {
        return from(new Lookup.FromEndpoint(endpoint), authorised);
    }

    public Rule from(Lookup.Source source, String... authorised) {
        return new Rule(when, to, new Lookup(source, List.of(authorised)), todo);
    }

    public Rule withTodo(String text) {
        return new Rule(when, to, lookup, text);
    }

    /** What the rule does if it holds, without any endpoint. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        if (!to.isEmpty()) {
            parts.add("to " + to.stream().map(Target::describe).collect(Collectors.joining(", ")));
        }
        if (lookup != null) {
            parts.add(
                    lookup.source() instanceof Lookup.FromMessage
                            ? "receivers from the message"
                            : lookup.source() instanceof Lookup.FromEndpoint
                                    ? "receivers from an endpoint"
                                    : "receivers from the content");
        }
        if (!todo.isEmpty()) {
            parts.add("todo: " + todo);
        }
        return String.join("; ", parts);
    }
}
