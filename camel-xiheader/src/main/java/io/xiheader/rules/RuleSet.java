// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.routing.Parties;
import io.xiheader.internal.routing.Router;
import io.xiheader.internal.routing.SenderIndex;
import io.xiheader.internal.rules.Rules;
import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rules.RulesWriter;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import io.xiheader.internal.text.Sha256;
import io.xiheader.match.Match;
import io.xiheader.priority.Prioritizer;
import io.xiheader.priority.PriorityRule;
import io.xiheader.routing.AlertRule;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.Copy;
import io.xiheader.routing.Delivery;
import io.xiheader.routing.Keep;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A checked and indexed set of rules: parties, senders, receivers, routing and priorities. Immutable, and safe for any
 * number of threads. It decides and never sends.
 */
public final class RuleSet {
    private static final RuleSet EMPTY = builder().build();

    private final Rules rules;
    private final Parties parties;
    private final Router router;
    private final Prioritizer priorities;
    private final SenderIndex senders;
    private final Map<String, Keep> keeps = new HashMap<>();
    private volatile @Nullable String fingerprint;

    RuleSet(Rules rules, Set<String> faultyReceivers, Problems problems) {
        this.rules = rules;
        this.parties = new Parties(rules.parties());
        this.router = new Router(rules.namespaces(), parties, rules.receivers(), rules.routing(), problems::addAbout);
        this.priorities = new Prioritizer(rules.priorities(), rules.parties());
        this.senders = new SenderIndex(rules.senders(), parties, router);
        rules.routing().stream()
                .filter(entry -> !entry.keep().equals(Keep.DEFAULT))
                .forEach(entry -> keeps.put(entry.name(), entry.keep()));
        new RulesCheck(rules, faultyReceivers, problems).check(parties, router, priorities);
        new ChannelsCheck(rules, router, problems).check();
        problems.throwIfAny();
    }

    /** No rules: no receiver is known, and no message has a priority rule. */
    public static RuleSet empty() {
        return EMPTY;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads a rules file.
     *
     * @param source the file's name, for errors
     * @throws RulesException with all that is wrong
     */
    public static RuleSet load(byte[] bytes, String source) {
        try {
            return RulesReader.read(YamlText.decode(bytes).text(), source);
        } catch (YamlException e) {
            throw new RulesException(source, e.line(), String.valueOf(e.getMessage()));
        }
    }

    /** As {@link #load(byte[], String)}; the stream is left open. */
    public static RuleSet load(InputStream in, String source) throws IOException {
        return load(in.readNBytes(RulesSize.MAX_BYTES + 1), source);
    }

    /**
     * Determines who gets a message. The payload is opened only if an outcome depends on it.
     *
     * @param endpoints sends the message to the endpoint of a {@code fromEndpoint} rule, and returns the answer
     * @return a copy for each receiver and interface, in the order of the rules; none if the message is to be ignored
     * @throws RoutingException if the message must be refused
     */
    public List<Copy> determine(XiHeader header, Content payload, Function<String, byte[]> endpoints) {
        return determine(header, payload, endpoints, null);
    }

    /**
     * Determines who gets a message that may have come through a server.
     *
     * @param login the one that posted it, if its server has several; otherwise null
     */
    public List<Copy> determine(
            XiHeader header, Content payload, Function<String, byte[]> endpoints, @Nullable String login) {
        return router.determine(header.completed(), payload, endpoints, senders.isTrusted(header.sender(), login));
    }

    /** Whether the message that a copy was made of, posted under this login, could have named this receiver. */
    public boolean authorises(
            String receiver, String reference, XiHeader copy, Content payload, @Nullable String login) {
        return router.authorises(receiver, reference, copy, payload, senders.isTrusted(copy.sender(), login));
    }

    /** The receivers that the routing entry for a message lists, whether or not their conditions hold. */
    public List<String> listedReceivers(XiHeader header) {
        return router.listedReceivers(header);
    }

    /** Determines who gets a message, under rules that call no endpoint. */
    public List<Copy> determine(XiHeader header, Content payload) {
        return determine(header, payload, RuleSet::noEndpoints);
    }

    /**
     * A copy for a receiver that the caller chose: with the sender's interface, and without a mapping.
     *
     * @param onlyCopy whether the message has no other copy, and so keeps its id unless it goes back to its sender
     * @throws RoutingException if the rules have no such receiver
     */
    public Copy copyFor(XiHeader header, String receiver, boolean onlyCopy) {
        return router.copyFor(header.completed(), receiver, onlyCopy);
    }

    /**
     * Finds the endpoint and mappings for a copy that these rules or earlier ones made.
     *
     * @param reference the copy's; empty for a message that was not determined and has no mapping
     * @throws RoutingException if its receiver is gone, or the mapping that it needs
     */
    public Delivery delivery(String receiver, String reference, XiHeader copy, Content payload) {
        return router.delivery(receiver, reference, copy, payload);
    }

    /** The values of the search keys for a stored copy, whose payload may have been edited. */
    public Map<String, List<String>> searchValues(String reference, XiHeader copy, Content payload) {
        return router.searchValues(reference, copy, payload);
    }

    /** The most specific priority rule that matches. */
    public Optional<PriorityRule> priorityRule(XiHeader header) {
        return priorityRule(header::get);
    }

    /**
     * The most specific priority rule that matches, without the cost of a whole header.
     *
     * @param message gives a field as a header would hold it, or null; it is asked only for fields that rules test
     */
    public Optional<PriorityRule> priorityRule(Function<HeaderField, @Nullable String> message) {
        return priorities.best(message);
    }

    /**
     * What {@link #determine} and {@link #priorityRule} decide and why, also if the message is refused. The message
     * counts as posted to a server, under a login that may speak for its sender.
     */
    public Explanation explain(XiHeader header, Content payload, Function<String, byte[]> endpoints) {
        return new ExplanationFactory(router, senders, priorities).of(header, payload, endpoints);
    }

    /** Explains a message, under rules that call no endpoint. */
    public Explanation explain(XiHeader header, Content payload) {
        return explain(header, payload, RuleSet::noEndpoints);
    }

    /** The routing entry that applies to a message. */
    public Optional<RoutingEntry> entry(XiHeader header) {
        return router.entry(header);
    }

    /** The address with its party under the name that the rules know it by. */
    public Address normalize(Address address) {
        return parties.normalize(address);
    }

    /** The logins that a message's sender is bound to. */
    public Set<String> loginsOf(Address sender) {
        return Set.copyOf(senders.stated(sender, Sender::login));
    }

    /** Whether a login and a sender are bound to each other, or neither is bound at all. */
    public boolean maySpeakFor(String login, Address sender) {
        return senders.maySpeakFor(login, sender);
    }

    /** Whether the routing entry for a message lists this login, or lists none. */
    public boolean admits(String login, XiHeader header) {
        return entry(header)
                .map(RoutingEntry::logins)
                .filter(logins -> !logins.isEmpty() && !logins.contains(login))
                .isEmpty();
    }

    /** Whether a sender has an endpoint that its messages are taken from. */
    public boolean hasSource(Address sender) {
        return senders.hasSource(sender);
    }

    /** The name of the receiver that gets the acknowledgments for a message's sender. */
    public Optional<String> ackTo(Address sender) {
        return senders.stated(sender, Sender::ackTo).stream().findFirst();
    }

    /** The receiver called {@code SERVICE} or {@code PARTY/SERVICE}: its entry without an interface, or else its first. */
    public Optional<Receiver> receiver(String name) {
        return router.receiver(name);
    }

    /** The CSV files of the value mappings, as the rules name them. */
    public List<String> valueMappings() {
        return rules.valueMappings();
    }

    /** The receiver's entry that serves this interface. */
    public Optional<Receiver> receiver(String name, InterfaceName receiverInterface) {
        return router.receiver(name, receiverInterface);
    }

    /** The content conversions by their names. */
    public Map<String, Conversion> conversions() {
        return rules.conversions();
    }

    /** The namespaces of the prefixes in XPaths. */
    public Map<String, String> namespaces() {
        return rules.namespaces();
    }

    public List<Partner> parties() {
        return rules.parties();
    }

    public List<Sender> senders() {
        return rules.senders();
    }

    /** All entries, so a receiver with an endpoint for each interface is there several times. */
    public List<Receiver> receivers() {
        return rules.receivers();
    }

    public List<RoutingEntry> routing() {
        return rules.routing();
    }

    public List<AlertRule> alerts() {
        return rules.alerts();
    }

    /** What is kept of the messages of the routing entry with this name. */
    public Keep keep(String entry) {
        return keeps.getOrDefault(entry, Keep.DEFAULT);
    }

    public List<PriorityRule> priorities() {
        return rules.priorities();
    }

    /**
     * These rules with other priority rules.
     *
     * @throws RulesException if those conflict, or share a name
     */
    public RuleSet withPriorities(List<PriorityRule> other) {
        return new RuleSet(rules.withPriorities(other), Set.of(), new Problems("priorities"));
    }

    /** Every Camel endpoint that the rules name: those of senders, receivers, mappings, extended determinations and alerts. */
    public List<EndpointUse> endpoints() {
        return new Inventory(rules).endpoints();
    }

    /** Each {@code todo} in the rules, after the name of its routing entry. */
    public List<String> todos() {
        return new Inventory(rules).todos();
    }

    /** These rules as the text of a rules file. */
    public String toYaml() {
        return toYaml(part -> List.of());
    }

    /** These rules as the text of a rules file, with comments above its receivers, entries, rules and targets. */
    public String toYaml(Function<Object, List<String>> comments) {
        return new RulesWriter(comments).write(rules);
    }

    /** A digest of what the rules say. Comments, layout, encoding and line ends do not change it. */
    public String fingerprint() {
        String known = fingerprint;
        if (known == null) {
            known = Sha256.hex(toYaml().getBytes(StandardCharsets.UTF_8), 16);
            fingerprint = known;
        }
        return known;
    }

    Rules rules() {
        return rules;
    }

    private static byte[] noEndpoints(String endpoint) {
        throw new IllegalStateException("No way to call endpoints was given");
    }

    /** Builds rules in code. They make the same model as a file, and pass the same checks. */
    public static final class Builder {
        private final Map<String, String> namespaces = new HashMap<>();
        private final Map<String, Conversion> conversions = new HashMap<>();
        private final List<Partner> parties = new ArrayList<>();
        private final List<Sender> senders = new ArrayList<>();
        private final List<Receiver> receivers = new ArrayList<>();
        private final List<RoutingEntry> routing = new ArrayList<>();
        private final List<PriorityRule> priorities = new ArrayList<>();
        private final List<AlertRule> alerts = new ArrayList<>();
        private final List<String> valueMappings = new ArrayList<>();

        private Builder() {}

        public Builder namespace(String prefix, String uri) {
            namespaces.put(prefix, uri);
            return this;
        }

        /** Adds a CSV file of value mappings. */
        public Builder valueMappings(String file) {
            valueMappings.add(file);
            return this;
        }

        public Builder conversion(String name, Conversion conversion) {
            conversions.put(name, conversion);
            return this;
        }

        public Builder alert(AlertRule rule) {
            alerts.add(rule);
            return this;
        }

        public Builder party(Partner partner) {
            parties.add(partner);
            return this;
        }

        public Builder sender(Sender sender) {
            senders.add(sender);
            return this;
        }

        public Builder receiver(Receiver receiver) {
            receivers.add(receiver);
            return this;
        }

        /** Adds a receiver called {@code SERVICE} or {@code PARTY/SERVICE}. */
        public Builder receiver(String name, String endpoint) {
            return receiver(Receiver.of(name, endpoint));
        }

        public Builder routing(RoutingEntry entry) {
            routing.add(entry);
            return this;
        }

        public Builder priority(String name, Priority priority, Match match) {
            priorities.add(new PriorityRule(name, priority, match));
            return this;
        }

        /**
         * Checks and indexes the rules.
         *
         * @throws RulesException with all that is wrong
         */
        public RuleSet build() {
            return new RuleSet(
                    new Rules(
                            namespaces,
                            parties,
                            senders,
                            receivers,
                            routing,
                            priorities,
                            valueMappings,
                            conversions,
                            alerts),
                    Set.of(),
                    new Problems("rules"));
        }
    }
}
