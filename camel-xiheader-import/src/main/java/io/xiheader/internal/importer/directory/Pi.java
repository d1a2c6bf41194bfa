// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.directory;

import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the Directory says about routing, in one form for all kinds of export. */
public final class Pi {
    public static final String SYSTEM = "http://sap.com/xi/XI/System";

    private Pi() {}

    /** The six fields that select a configuration, as exported: each a value, empty, or a lone asterisk. */
    public record Key(String party, String service, String name, String namespace, String toParty, String toService) {}

    /** PI's extractor: a constant, an XPath, or a context object with its namespace. */
    public record Value(Kind kind, String text, String namespace, String datatype, boolean multiline) {
        public enum Kind {
            CONSTANT,
            XPATH,
            CONTEXT,
            UNKNOWN
        }

        public static Value constant(String text) {
            return new Value(Kind.CONSTANT, text, "", "", false);
        }

        public boolean isConstant() {
            return kind == Kind.CONSTANT;
        }

        public String describe() {
            return isConstant() ? "'" + text + "'" : text.strip();
        }
    }

    public record Test(String operator, Value left, Value right) {}

    /**
     * An OR of blocks, each an AND of tests. Without blocks it always holds.
     *
     * @param lost whether the export refers to a condition that it does not hold
     */
    public record When(List<List<Test>> blocks, boolean lost) {
        public static final When ALWAYS = new When(List.of(), false);
        public static final When LOST = new When(List.of(), true);

        public When {
            blocks = blocks.stream().filter(block -> !block.isEmpty()).toList();
        }
    }

    public record Recipient(Value party, Value agency, Value scheme, Value service) {
        public static Recipient named(String party, String service) {
            return new Recipient(
                    Value.constant(party), Value.constant(""), Value.constant(""), Value.constant(service));
        }

        public boolean isConstant() {
            return party.isConstant()
                    && service.isConstant()
                    && (party.text().isBlank() || (agency.isConstant() && scheme.isConstant()));
        }
    }

    /** One line of a receiver determination. An empty operation means all. */
    public sealed interface Line {
        String operation();
    }

    public record Receivers(@Override String operation, When when, List<Recipient> recipients) implements Line {}

    /** A reusable receiver rule. */
    public record Include(@Override String operation, String rule) implements Line {}

    /** An extended determination; the mapping's name may be missing. */
    public record Extended(@Override String operation, Mapping mapping) implements Line {}

    /** Something in the export that may bear on routing, and that is not understood. */
    public record Unreadable(@Override String operation, Gap gap, String what) implements Line {
        public Unreadable(String operation, String what) {
            this(operation, Gap.MISSING, what);
        }
    }

    /**
     * An operation mapping; its name may be missing.
     *
     * @param parameters the values that this use gives it, which may be secrets
     * @param channels the look-up channels that it is given, by their parameters
     * @param otherParameters the names of the parameters that are given something else
     * @param splits whether it makes several messages of one
     */
    public record Mapping(
            InterfaceName name,
            Map<String, String> parameters,
            Map<String, Channel.Key> channels,
            Set<String> otherParameters,
            boolean splits) {
        public static final Mapping UNNAMED = new Mapping(InterfaceName.NONE, Map.of(), Map.of(), Set.of(), false);

        public boolean hasParameters() {
            return !parameters.isEmpty() || !channels.isEmpty() || !otherParameters.isEmpty();
        }
    }

    /** Values that mean the same thing. */
    public record ValueGroup(String id, String name, List<Member> members) {
        public record Member(String agency, String scheme, String value) {}
    }

    public record InterfaceRule(
            String operation, When when, @Nullable Mapping mapping, List<InterfaceName> interfaces) {}

    /**
     * The interface determination for the receiver in the key.
     *
     * @param quality EO, EOIO for "maintain order", BE for a synchronous interface, or empty
     */
    public record Interfaces(Key key, Map<String, String> prefixes, String quality, List<InterfaceRule> rules) {}

    /**
     * What PI does with a message where it comes in or goes out, beside what the channel does.
     *
     * @param unsupported what it does that has no counterpart here, in words
     */
    public record Processing(Channel.Key channel, boolean validates, List<String> unsupported) {
        public static final Processing NONE = new Processing(Channel.Key.NONE, false, List.of());

        public static Processing of(Channel.Key channel, boolean validates, boolean scans, boolean propagates) {
            List<String> unsupported = new ArrayList<>();
            if (scans) {
                unsupported.add("the virus scan");
            }
            if (propagates) {
                unsupported.add("principal propagation");
            }
            return new Processing(channel, validates, unsupported);
        }
    }

    /**
     * How a sender's messages come in.
     *
     * @param users the only ones that may send; empty if all may
     */
    public record Inbound(Processing processing, Set<String> users) {
        public Inbound {
            users = users.stream().map(String::strip).collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /**
     * How a receiver is reached.
     *
     * @param receiverInterface empty for all
     * @param headerMapping the header fields that it overwrites, by PI's names
     * @param prefixes those of the header mapping's XPaths
     */
    public record Outbound(
            Address receiver,
            InterfaceName receiverInterface,
            Processing processing,
            Map<String, Value> headerMapping,
            Map<String, String> prefixes) {
        public Outbound {
            headerMapping = new TreeMap<>(headerMapping);
            headerMapping
                    .values()
                    .removeIf(value -> Set.of("", Party.XI_AGENCY, Party.XI_SCHEME)
                            .contains(value.text().strip()));
        }

        public Channel.Key channel() {
            return processing.channel();
        }

        /** Empty if it changes nothing. */
        public String describeHeaderMapping() {
            return headerMapping.entrySet().stream()
                    .map(field -> field.getKey() + " = " + field.getValue().describe())
                    .collect(Collectors.joining(", "));
        }
    }

    public enum Otherwise {
        ERROR,
        IGNORE,
        DEFAULT,
        UNKNOWN
    }

    /** An integrated configuration, or a classic receiver determination. Filled while it is read. */
    public static final class Configuration {
        public final String file;
        /** Null for the body of an exported object. */
        @Nullable
        public Key key;
        /** Whether its interface determinations are objects of their own. */
        public boolean classic;

        public Inbound inbound = new Inbound(Processing.NONE, Set.of());
        public int receiverRules;
        public Otherwise otherwise = Otherwise.ERROR;

        @Nullable
        public Recipient defaultReceiver;

        public final Map<String, String> prefixes = new HashMap<>();
        public final List<Line> lines = new ArrayList<>();
        public final List<Interfaces> interfaces = new ArrayList<>();
        public final List<Outbound> outbound = new ArrayList<>();
        /** The root element of each operation's payload, where the export tells it. */
        public final Map<String, InterfaceName> roots = new HashMap<>();

        public Configuration(String file) {
            this.file = file;
        }

        public Channel.Key senderChannel() {
            return inbound.processing().channel();
        }

        public void addInterfaces(String party, String service, String quality, List<InterfaceRule> rules) {
            interfaces.add(new Interfaces(new Key("*", "*", "*", "*", party, service), prefixes, quality, rules));
        }
    }
}
