// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.schema;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.rules.EndpointUse;
import io.xiheader.rules.Explanation;
import io.xiheader.rules.RuleSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.validation.Schema;

/** The schemas that the rules name. Each is compiled again when one of its files has changed. Thread-safe. */
public final class Schemas {
    private record Compiled(MappingResource resource, Schema schema) {}

    private final Function<String, MappingResource> files;
    private final Map<String, Compiled> compiled = new ConcurrentHashMap<>();

    /** The function finds a file by its name in the rules. */
    public Schemas(Function<String, MappingResource> files) {
        this.files = files;
    }

    /** Each schema in these rules, with its placeholders unresolved. */
    public static List<EndpointUse> in(RuleSet rules) {
        return Stream.concat(
                        rules.routing().stream()
                                .map(entry -> new EndpointUse(
                                        "schema of routing entry '" + entry.name() + "'", entry.schema())),
                        rules.receivers().stream()
                                .map(receiver -> new EndpointUse(
                                        "schema of receiver " + receiver,
                                        receiver.option(ReceiverOption.SCHEMA).orElse(""))))
                .filter(use -> !use.uri().isEmpty())
                .toList();
    }

    /** Throws a {@link MappingException} if it cannot be compiled. */
    public Schema load(String name) {
        Compiled known = compiled.get(name);
        if (known == null || known.resource.hasChanged()) {
            MappingResource resource = files.apply(name);
            known = new Compiled(resource, new SchemaCompiler(resource).compile());
            compiled.put(name, known);
        }
        return known.schema;
    }

    /** Throws a {@link RoutingException} if a message is not valid against the schema of its routing entry. */
    public void validate(RuleSet rules, XiHeader header, Content payload) {
        rules.entry(header)
                .map(RoutingEntry::schema)
                .filter(name -> !name.isEmpty())
                .ifPresent(name -> validate(name, payload));
    }

    /** Throws a {@link RoutingException} with the first few errors. */
    public void validate(String name, Content document) {
        Schema schema;
        try {
            schema = load(name);
        } catch (IllegalArgumentException | MappingException e) {
            throw new RoutingException(
                    Kind.LOOKUP_FAILED, "The schema " + name.replaceFirst(".*[/\\\\]", "") + " cannot be loaded", e);
        }
        List<String> errors = Validation.errors(schema, document);
        if (!errors.isEmpty()) {
            throw new RoutingException(
                    Kind.PAYLOAD_NOT_VALID, "The document does not fit its schema: " + String.join("; ", errors));
        }
    }

    /** The explanation as it is, or as a refusal if the message is not valid. */
    public Explanation validated(Explanation explanation, RuleSet rules, XiHeader header, Content payload) {
        try {
            validate(rules, header, payload);
            return explanation;
        } catch (RoutingException refused) {
            return new Explanation(explanation.routing(), List.of(), refused);
        }
    }
}
