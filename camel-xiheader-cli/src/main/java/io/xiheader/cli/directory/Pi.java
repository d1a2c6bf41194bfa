// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli.directory;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the Directory says about routing, in one form for all kinds of export. It holds no user and no password. */
final class Pi {
    private Pi() {}

    /** The six fields that select a configuration, as exported: each a value, empty, or a lone asterisk. */
    record Key(String party, String service, String name, String namespace, String toParty, String toService) {}

    /** PI's extractor: a constant, an XPath, or a context object with its namespace. */
    record Value(Kind kind, String text, String namespace, String datatype, boolean multiline) {
        enum Kind {
            CONSTANT,
            XPATH,
            CONTEXT,
            UNKNOWN
        }

        static Value constant(String text) {
            return new Value(Kind.CONSTANT, text, "", "", false);
        }

        boolean isConstant() {
            return kind == Kind.CONSTANT;
        }

        String describe() {
            return isConstant() ? "'" + text + "'" : text.strip();
        }

        /** A header mapping in words; empty if it changes nothing. */
        static String describe(Map<String, Value> fields) {
            return new TreeMap<>(fields)
                    .entrySet().stream()
                            .filter(field -> !field.getValue().text().isBlank())
                            .filter(field -> !Set.of(Party.XI_AGENCY, Party.XI_SCHEME)
                                    .contains(field.getValue().text()))
                            .map(field ->
                                    field.getKey() + " = " + field.getValue().describe())
                            .collect(Collectors.joining(", "));
        }
    }

    record Test(String operator, Value left, Value right) {}

    /**
     * An OR of blocks, each an AND of tests. Without blocks it always holds.
     *
     * @param lost whether the export refers to a condition that it does not hold
     */
    record When(List<List<Test>> blocks, boolean lost) {
        static final When ALWAYS = new When(List.of(), false);
        static final When LOST = new When(List.of(), true);

        When {
            blocks = blocks.stream().filter(block -> !block.isEmpty()).toList();
        }
    }

    record Recipient(Value party, Value agency, Value scheme, Value service) {
        static Recipient named(String party, String service) {
            return new Recipient(
                    Value.constant(party), Value.constant(""), Value.constant(""), Value.constant(service));
        }

        boolean isConstant() {
            return party.isConstant()
                    && service.isConstant()
                    && (party.text().isBlank() || (agency.isConstant() && scheme.isConstant()));
        }
    }

    /** One line of a receiver determination. An empty operation means all. */
    sealed interface Line {
        String operation();
    }

    record Receivers(@Override String operation, When when, List<Recipient> recipients) implements Line {}

    /** A reusable receiver rule. */
    record Include(@Override String operation, String rule) implements Line {}

    /** An extended determination; the mapping's name may be missing. */
    record Extended(@Override String operation, String mapping) implements Line {}

    /** Something in the export that may bear on routing, and that is not understood. */
    record Unreadable(@Override String operation, Gap gap, String what) implements Line {
        Unreadable(String operation, String what) {
            this(operation, Gap.MISSING, what);
        }
    }

    /**
     * An operation mapping; its name may be missing.
     *
     * @param parameters whether it is given any, so that two uses of it may differ
     * @param splits whether it makes several messages of one
     */
    record Mapping(InterfaceName name, boolean parameters, boolean splits) {}

    record InterfaceRule(
            String operation, When when, @Nullable Mapping mapping, List<InterfaceName> interfaces) {}

    /**
     * The interface determination for the receiver in the key.
     *
     * @param quality EO, EOIO for "maintain order", BE for a synchronous interface, or empty
     */
    record Interfaces(Key key, Map<String, String> prefixes, String quality, List<InterfaceRule> rules) {}

    /**
     * How a receiver is reached.
     *
     * @param receiverInterface empty for all
     * @param headerMapping the header fields that it overwrites, in words; or empty
     */
    record Outbound(Address receiver, InterfaceName receiverInterface, String channel, String headerMapping) {}

    enum Otherwise {
        ERROR,
        IGNORE,
        DEFAULT,
        UNKNOWN
    }

    /** An integrated configuration, or a classic receiver determination. Filled while it is read. */
    static final class Configuration {
        final String file;
        /** Null for the body of an exported object. */
        @Nullable
        Key key;
        /** Whether its interface determinations are objects of their own. */
        boolean classic;

        int receiverRules;
        boolean restrictsUsers;
        boolean validates;
        Otherwise otherwise = Otherwise.ERROR;

        @Nullable
        Recipient defaultReceiver;

        final Map<String, String> prefixes = new HashMap<>();
        final List<Line> lines = new ArrayList<>();
        final List<Interfaces> interfaces = new ArrayList<>();
        final List<Outbound> outbound = new ArrayList<>();
        /** The root element of each operation's payload, where the export tells it. */
        final Map<String, InterfaceName> roots = new HashMap<>();

        Configuration(String file) {
            this.file = file;
        }

        void addInterfaces(String party, String service, String quality, List<InterfaceRule> rules) {
            interfaces.add(new Interfaces(new Key("*", "*", "*", "*", party, service), prefixes, quality, rules));
        }
    }
}
