// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.values;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.ValueMappings;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Groups of values, indexed by each of their members, so that they work in every direction. Immutable. */
public final class ValueTable implements ValueMappings {
    private final Map<Member, List<List<Member>>> groupsByMember = new HashMap<>();

    record Member(Identifier identifier, String value) {}

    private ValueTable() {}

    /** A group's name counts within its own file. */
    public static ValueTable read(List<MappingResource> files) throws IOException {
        ValueTable table = new ValueTable();
        for (MappingResource file : files) {
            for (Set<Member> members : ValueCsv.groups(file.name(), file.read())) {
                List<Member> group = List.copyOf(members);
                group.forEach(member -> table.groupsByMember
                        .computeIfAbsent(
                                new Member(member.identifier, composed(member.value)), first -> new ArrayList<>())
                        .add(group));
            }
        }
        return table;
    }

    @Override
    public Optional<String> map(Identifier from, String value, Identifier to) {
        List<String> found = groupsByMember.getOrDefault(new Member(from, composed(value)), List.of()).stream()
                .flatMap(List::stream)
                .filter(member -> member.identifier.equals(to))
                .map(Member::value)
                .distinct()
                .limit(5)
                .toList();
        if (found.size() > 1) {
            throw new MappingException("The value mappings give '" + value + "' of " + from + " several values in " + to
                    + ": " + String.join(", ", found));
        }
        return found.stream().findFirst();
    }

    /** Some systems write an accent apart from its letter. */
    static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }
}
