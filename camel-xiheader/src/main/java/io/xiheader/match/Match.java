// SPDX-License-Identifier: Apache-2.0
package io.xiheader.match;

import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Patterns for header fields, all of which a message must meet. A field that is left out is {@code *}. Immutable. */
public final class Match {
    public static final Match ANY = new Match(new EnumMap<>(HeaderField.class));

    /** The six fields that select a configuration in PI, in the order that people write them. */
    public static final List<HeaderField> KEY_FIELDS = List.of(
            HeaderField.SENDER_PARTY,
            HeaderField.SENDER_SERVICE,
            HeaderField.INTERFACE,
            HeaderField.INTERFACE_NAMESPACE,
            HeaderField.RECEIVER_PARTY,
            HeaderField.RECEIVER_SERVICE);

    /** All fields, the six of the key first. */
    public static final List<HeaderField> FIELDS = Stream.concat(KEY_FIELDS.stream(), HeaderField.ALL.stream())
            .distinct()
            .toList();

    private final EnumMap<HeaderField, ValuePattern> patterns;

    private Match(EnumMap<HeaderField, ValuePattern> patterns) {
        this.patterns = patterns;
    }

    public static Match of(HeaderField field, String pattern) {
        return ANY.and(field, pattern);
    }

    /** The field's key in a rules file, such as {@code senderService}. */
    public static String key(HeaderField field) {
        String name = field.parameter();
        return field == HeaderField.INTERFACE_NAMESPACE
                ? "namespace"
                : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    /** A field's value in the one spelling that is compared: absent is empty or false, and an id is normalized. */
    public static String comparable(HeaderField field, @Nullable String value) {
        if (value == null || value.isEmpty()) {
            return field.isFlag() ? "false" : "";
        }
        return field.isId() ? MessageId.parse(value).normalized() : value;
    }

    /**
     * This match with a pattern for one more field.
     *
     * @throws IllegalArgumentException if the pattern has several asterisks, or is a value that the field cannot hold
     */
    public Match and(HeaderField field, String pattern) {
        String text = pattern.strip();
        if (text.indexOf('*') < 0) {
            text = comparable(field, field.canonical(text));
        } else if (text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a value cannot hold line breaks or control characters");
        } else if (field.isId()) {
            text = text.toLowerCase(Locale.ROOT);
        }
        return with(field, ValuePattern.parse(text));
    }

    Match with(HeaderField field, ValuePattern pattern) {
        EnumMap<HeaderField, ValuePattern> copy = patterns.clone();
        if (pattern.isAny()) {
            copy.remove(field);
        } else {
            copy.put(field, pattern);
        }
        return new Match(copy);
    }

    public ValuePattern pattern(HeaderField field) {
        return patterns.getOrDefault(field, ValuePattern.ANY);
    }

    /** The fields whose pattern is not {@code *}. */
    public Set<HeaderField> fields() {
        return Collections.unmodifiableSet(patterns.keySet());
    }

    /** This match without its patterns for any other field. */
    public Match only(Collection<HeaderField> fields) {
        EnumMap<HeaderField, ValuePattern> copy = patterns.clone();
        copy.keySet().retainAll(fields);
        return new Match(copy);
    }

    /** The patterns by their keys in a rules file. */
    public Map<String, String> asMap() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (HeaderField field : FIELDS) {
            if (patterns.containsKey(field)) {
                texts.put(key(field), pattern(field).toString());
            }
        }
        return texts;
    }

    /** Whether this matches a strict subset of the other's messages. */
    public boolean isMoreSpecificThan(Match other) {
        for (Map.Entry<HeaderField, ValuePattern> theirs : other.patterns.entrySet()) {
            if (!theirs.getValue().covers(pattern(theirs.getKey()))) {
                return false;
            }
        }
        return !equals(other);
    }

    /** The matches that together match just what both do. Lazy, since odd patterns can make very many. */
    public Iterable<Match> intersection(Match other) {
        List<HeaderField> fields = List.copyOf(other.patterns.keySet());
        List<List<ValuePattern>> choices = fields.stream()
                .map(field -> pattern(field).intersection(other.pattern(field)))
                .toList();
        long count = choices.stream().mapToLong(List::size).reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE));
        return () -> IntStream.range(0, (int) count)
                .mapToObj(number -> {
                    Match piece = this;
                    int rest = number;
                    for (int i = 0; i < fields.size(); i++) {
                        List<ValuePattern> choice = choices.get(i);
                        piece = piece.with(fields.get(i), choice.get(rest % choice.size()));
                        rest /= choice.size();
                    }
                    return piece;
                })
                .iterator();
    }

    /** The fields of a message that this matches. */
    public Map<HeaderField, String> example() {
        Map<HeaderField, String> example = new LinkedHashMap<>();
        FIELDS.stream()
                .filter(patterns::containsKey)
                .forEach(field -> example.put(field, pattern(field).example()));
        return Collections.unmodifiableMap(example);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Match that && patterns.equals(that.patterns);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (ValuePattern pattern : patterns.values()) {
            hash = hash * 1_000_003 + pattern.hashCode(); // a map's own sum collides on numbered names
        }
        return hash;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        asMap().forEach((key, value) -> text.add(key + ": " + (value.isEmpty() ? "\"\"" : value)));
        return text.toString();
    }
}
