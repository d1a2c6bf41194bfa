// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step of the target paths that a mapping names, with what is connected to it. The top one is the document. */
public final class MappedField {
    private static final Pattern COPY = Pattern.compile("\\[(\\d{1,6})]$");

    private final String path;
    private final String name;
    private final int copy;
    private final Map<String, MappedField> children = new LinkedHashMap<>();
    private Brick.@Nullable Wire input;
    private boolean disabled;

    MappedField(String path, String step) {
        Matcher numbered = COPY.matcher(step);
        boolean isCopy = numbered.find();
        this.path = path;
        this.name = isCopy ? step.substring(0, numbered.start()) : step;
        this.copy = isCopy ? Integer.parseInt(numbered.group(1)) : 0;
    }

    MappedField descendant(String fullPath) {
        MappedField field = this;
        for (String step : fullPath.split("/", -1)) {
            if (!step.isEmpty()) {
                String parent = field.path;
                field = field.children.computeIfAbsent(step, key -> new MappedField(parent + "/" + key, key));
            }
        }
        return field;
    }

    void define(Brick.@Nullable Wire wire, boolean switchedOff) {
        input = wire;
        disabled = switchedOff;
    }

    public String path() {
        return path;
    }

    /** With its prefix, and with the {@code @} of an attribute or the {@code *} of a variable. */
    public String name() {
        return name;
    }

    public String localName() {
        return name.substring(Math.max(name.indexOf(':') + 1, isAttribute() ? 1 : 0));
    }

    /** 0 for the original, and from 1 for the duplicates of a subtree. */
    public int copy() {
        return copy;
    }

    public boolean isAttribute() {
        return name.startsWith("@");
    }

    public boolean isVariable() {
        return name.startsWith("*");
    }

    public boolean isDisabled() {
        return disabled;
    }

    public Brick.@Nullable Wire input() {
        return input;
    }

    public Collection<MappedField> children() {
        return children.values();
    }

    /** This field and those below it that have an input, without the disabled subtrees. */
    public Stream<MappedField> connected() {
        return disabled
                ? Stream.empty()
                : Stream.concat(
                        input == null ? Stream.empty() : Stream.of(this),
                        children().stream().flatMap(MappedField::connected));
    }
}
