// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rules;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * A node of a YAML document: a text as typed, a list, or a map whose children are its keys and values in turn. It is
 * made from the parser's events, which keeps nesting and aliases within limits.
 *
 * @param text null for a list or map, and where nothing was typed
 * @param flow whether a list or map is written in brackets
 * @param start where it starts, in code points
 * @param end where its last character ends
 */
public record Yaml(
        Kind kind, @Nullable String text, List<Yaml> children, boolean flow, int line, int column, int start, int end) {
    private static final int MAX_DEPTH = 100;
    private static final int MIN_BUFFER = 1024;
    private static final int SHARED_TEXTS = 1000;
    private static final int MAX_ALIASED_NODES = 1_000_000;
    private static final String QUOTE_STAR = "; put a value that starts with * in quotes";

    private static final String HARD_BLANK = "\u00A0";
    private static final String NO_HARD_BLANK = "replace the non-breaking space (U+00A0) with a plain one";

    public enum Kind {
        TEXT,
        LIST,
        MAP
    }

    public boolean isNothing() {
        return kind == Kind.TEXT && text == null;
    }

    /**
     * Reads one document.
     *
     * @throws YamlException if the text is no YAML, is empty, or is past a limit
     */
    public static Yaml parse(String text) {
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                // A long value is copied again for each refill, so there must be few.
                .setBufferSize(Math.max(MIN_BUFFER, text.length() / 16))
                .build();
        Composer composer =
                new Composer(new Parse(settings).parseReader(reader(text)).iterator());
        try {
            return composer.document();
        } catch (NumberFormatException e) { // the parser lets this one through
            throw new YamlException(composer.lastLine, "not valid YAML: a bad \\ escape in double quotes");
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
            boolean pasted =
                    text.lines().skip(Math.max(0, line - 2)).limit(2).anyMatch(near -> near.contains(HARD_BLANK));
            throw new YamlException(
                    line,
                    "not valid YAML: " + describe(e, line)
                            + (pasted ? "; on this line or the one before, " + NO_HARD_BLANK : ""));
        } catch (ReaderException e) {
            int index = text.indexOf(e.getCodePoint());
            throw new YamlException(
                    (int) text.substring(0, index + 1).lines().count(),
                    String.format(Locale.ROOT, "not valid YAML: remove the character U+%04X", e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new YamlException(0, "not valid YAML: " + e.getMessage());
        }
    }

    // The parser fails if a full buffer ends in half a surrogate pair, so a place is left for the other half.
    private static Reader reader(String text) {
        return new StringReader(text) {
            @Override
            public int read(char[] into, int offset, int length) throws IOException {
                return super.read(into, offset, length > 1 ? length - 1 : length);
            }
        };
    }

    // Not the exception's own message: that quotes the line, which may hold a password.
    private static String describe(MarkedYamlEngineException e, int line) {
        String context = e.getContext() == null ? "" : e.getContext();
        int from = e.getContextMark().map(mark -> mark.getLine() + 1).orElse(line);
        return e.getProblem()
                + (context.isEmpty() ? "" : ", " + context + (from == line ? "" : " that starts on line " + from))
                + (context.contains("alias")
                        ? QUOTE_STAR
                        : context.contains("flow")
                                ? "; inside [ ] and { }, put a value that holds , [ ] { } in quotes"
                                : "");
    }

    private static final class Composer {
        private final Iterator<Event> events;
        private final Map<String, Yaml> anchors = new HashMap<>();
        private final Map<String, String> texts = new HashMap<>();
        private long nodes;
        private int aliased;
        private int lastLine = 1;

        Composer(Iterator<Event> events) {
            this.events = events;
        }

        Yaml document() {
            Yaml root = null;
            while (events.hasNext()) {
                Event event = events.next();
                Yaml node = event instanceof NodeEvent start ? node(start, 0) : null;
                if (node != null && !node.isNothing()) {
                    if (root != null) {
                        throw new YamlException(node.line(), "a second YAML document starts here; remove the ---");
                    }
                    root = node;
                }
            }
            if (root == null) {
                throw new YamlException(1, "the file is empty; a rules file starts with 'version: 1'");
            }
            return root;
        }

        private Yaml node(NodeEvent event, int depth) {
            Mark mark = event.getStartMark().orElseThrow();
            int line = mark.getLine() + 1;
            int end = event.getEndMark().orElseThrow().getIndex();
            String anchor = event.getAnchor().map(Object::toString).orElse(null);
            lastLine = line;
            checkDepth(depth, line);
            nodes += anchor == null ? 1 : 2;
            if (nodes > RulesSize.MAX_NODES) {
                throw new YamlException(
                        line,
                        "the file has more than " + RulesSize.MAX_NODES
                                + " keys and values, which is all that fits into memory; " + RulesSize.REMEDY);
            }
            if (event instanceof AliasEvent) {
                Yaml named = anchors.get(anchor);
                if (named == null) {
                    throw new YamlException(line, "*" + anchor + " names no YAML anchor" + QUOTE_STAR);
                }
                count(named, depth, line);
                return new Yaml(
                        named.kind, named.text, named.children, true, line, mark.getColumn(), mark.getIndex(), end);
            }
            Yaml node;
            if (event instanceof ScalarEvent scalar) {
                checkTag(scalar.getTag(), line);
                String value = scalar.isPlain() && scalar.getValue().isEmpty() ? null : shared(scalar.getValue());
                if (value != null && scalar.isPlain() && value.contains(HARD_BLANK)) {
                    throw new YamlException(line, NO_HARD_BLANK + ", or put the value in quotes");
                }
                node = new Yaml(Kind.TEXT, value, List.of(), false, line, mark.getColumn(), mark.getIndex(), end);
            } else {
                node = collection((CollectionStartEvent) event, mark, depth);
            }
            if (anchor != null) {
                anchors.put(anchor, node);
            }
            return node;
        }

        /** The keys of a file are few and come early, and one copy of each will do. */
        private String shared(String text) {
            return texts.size() < SHARED_TEXTS
                    ? texts.computeIfAbsent(text, same -> same)
                    : texts.getOrDefault(text, text);
        }

        private Yaml collection(CollectionStartEvent start, Mark mark, int depth) {
            checkTag(start.getTag(), mark.getLine() + 1);
            List<Yaml> children = new ArrayList<>();
            Event event = events.next();
            for (; !(event instanceof CollectionEndEvent); event = events.next()) {
                children.add(node((NodeEvent) event, depth + 1));
            }
            int end = start.isFlow()
                    ? event.getEndMark().orElseThrow().getIndex()
                    : children.get(children.size() - 1).end();
            Kind kind = start instanceof MappingStartEvent ? Kind.MAP : Kind.LIST;
            return new Yaml(
                    kind,
                    null,
                    List.copyOf(children),
                    start.isFlow(),
                    mark.getLine() + 1,
                    mark.getColumn(),
                    mark.getIndex(),
                    end);
        }

        // YAML takes a leading ! for a tag, and would silently cut it off the value.
        private void checkTag(Optional<String> tag, int line) {
            if (tag.isPresent() && !tag.get().startsWith("tag:yaml.org,2002:")) {
                throw new YamlException(line, "YAML tags are not used here; put a value that starts with ! in quotes");
            }
        }

        private void checkDepth(int depth, int line) {
            if (depth > MAX_DEPTH) {
                throw new YamlException(line, "lists and maps are nested more than " + MAX_DEPTH + " deep");
            }
        }

        private void count(Yaml node, int depth, int line) {
            checkDepth(depth, line);
            if (++aliased > MAX_ALIASED_NODES) {
                throw new YamlException(line, "YAML aliases repeat more than " + MAX_ALIASED_NODES + " values");
            }
            node.children().forEach(child -> count(child, depth + 1, line));
        }
    }
}
