// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.internal.importer.channels.ChannelTranslator;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.importer.output.Placeholders;
import io.xiheader.internal.importer.output.ValueMappingsFile;
import io.xiheader.internal.routing.Parties;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.routing.Partner;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.RoutingEntry;
import io.xiheader.routing.Rule;
import io.xiheader.rules.RuleSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a whole directory into a rules file. The same objects give the same text, in whatever order they were read. */
public final class DirectoryTranslator {
    private static final String HEADER = """
            # Imported from SAP PI's Integration Directory by 'xiheader import'.
            # Each {{placeholder}} needs a value, and each todo a rule.
            """;
    private static final Set<String> WITHOUT_ROUTING = Set.of(
            "Channel",
            "CommunicationChannel",
            "Service",
            "BusinessSystem",
            "BusinessComponent",
            "ServiceInterface",
            "FOLDER",
            "DOCU",
            "DirectoryView");

    /** Objects that a folder takes over, or that describe interfaces and change no message. */
    private static final Pattern IN_A_FOLDER =
            Pattern.compile("ValueMapping|ifm\\w+|namespdecl|" + String.join("|", Repository.TYPES));

    final ImportReport report;
    final ClassicInterfaces classic;
    final NamespacePrefixes prefixes = new NamespacePrefixes();
    final Placeholders placeholders;

    final Directory directory;
    private final @Nullable RunnableParts parts;
    private final List<Partner> partners;
    private final Parties parties;
    /** The channels of each receiver, by its name. */
    private final Map<String, Set<String>> receivers = new TreeMap<>();

    private final Set<String> usedRules = new HashSet<>();
    private final IdentityHashMap<Object, List<String>> comments = new IdentityHashMap<>();

    /** Without parts, it translates the routing alone, and each endpoint and mapping is a placeholder. */
    public DirectoryTranslator(
            Directory directory, ImportReport report, Placeholders placeholders, @Nullable RunnableParts parts) {
        this.placeholders = placeholders;
        this.parts = parts;
        this.directory = directory;
        this.report = report;
        this.partners = partners();
        this.parties = new Parties(partners);
        this.classic = new ClassicInterfaces(directory.interfaceDeterminations);
    }

    public RuleSet translate() {
        RuleSet.Builder builder = RuleSet.builder();
        Map<Match, List<Pi.Configuration>> byKey = configurations();
        Map<Match, String> names = DirectoryKeys.names(byKey.keySet());
        byKey.forEach(
                (match, versions) -> builder.routing(entry(Objects.requireNonNull(names.get(match)), match, versions)));
        if (!byKey.containsKey(Match.ANY)) {
            RoutingEntry closing = closing(names.values());
            comment(
                    closing,
                    "Refuses what no other entry matches. Without it, unknown senders name their own receivers.");
            report.closedBy(closing);
            builder.routing(closing);
        }
        directory.looseReceivers.forEach(
                recipient -> tryResolve(recipient).ifPresent(receiver -> addReceiver(receiver, List.of())));
        partners.forEach(builder::party);
        prefixes.table().forEach(builder::namespace);
        if (parts == null) {
            addPlaceholders(builder);
        } else {
            addChannels(builder, parts.channels());
        }
        reportUnused();
        return builder.build();
    }

    private void addPlaceholders(RuleSet.Builder builder) {
        receivers.forEach((name, channels) -> {
            Receiver receiver = Receiver.of(name, placeholders.of("receiver", name, name, ""));
            channels.forEach(channel -> comment(receiver, "channel " + channel));
            if (channels.size() > 1) {
                report.add(Gap.CHANNELS, name, ImportReport.count(channels.size(), "channel"));
            }
            builder.receiver(receiver);
        });
    }

    private void addChannels(RuleSet.Builder builder, ChannelTranslator channels) {
        channels.senders().forEach((sender, channel) -> {
            comment(sender, "channel " + channel);
            builder.sender(sender);
        });
        receivers
                .keySet()
                .forEach(name -> channels.receivers(name).forEach((receiver, channel) -> {
                    if (!channel.isEmpty()) {
                        comment(receiver, "channel " + channel);
                    }
                    builder.receiver(receiver);
                }));
        channels.conversions().forEach(builder::conversion);
        if (!directory.valueGroups.isEmpty()) {
            builder.valueMappings(ValueMappingsFile.NAME);
        }
    }

    Optional<RunnableParts> parts() {
        return Optional.ofNullable(parts);
    }

    /** Empty unless this mapping can be written. */
    Optional<RunnableParts> partsWith(Pi.Mapping mapping) {
        return parts().filter(each -> each.mappings().has(mapping));
    }

    void moveComments(Object from, Object to) {
        comments.getOrDefault(from, List.of()).forEach(text -> comment(to, text));
    }

    public String toYaml(RuleSet rules) {
        return HEADER + rules.toYaml(part -> comments.getOrDefault(part, List.of()));
    }

    void comment(Object part, String text) {
        comments.computeIfAbsent(part, absent -> new ArrayList<>()).add(text);
    }

    Set<List<Pi.Receivers>> receiverRule(String name) {
        usedRules.add(name);
        return directory.receiverRules.getOrDefault(name, Set.of());
    }

    void addReceiver(Address receiver, List<Pi.Outbound> outbound) {
        Set<String> channels = receivers.computeIfAbsent(receiver.toString(), absent -> new TreeSet<>());
        outbound.stream()
                .filter(each -> each.receiver().equals(receiver))
                .map(each -> directory.channels.resolve(each.channel()).name())
                .filter(channel -> !channel.matches("|[0-9a-f]{32}")) // an id whose channel is not in the dump
                .forEach(channels::add);
    }

    /**
     * The receiver that a constant recipient names.
     *
     * @throws IllegalArgumentException if it names none
     */
    Address resolve(Pi.Recipient recipient) {
        Party party = new Party(
                recipient.party().text(),
                recipient.agency().text(),
                recipient.scheme().text());
        Address address =
                parties.normalize(new Address(party, recipient.service().text()));
        if (!party.isEmpty()
                && !party.isOwnName()
                && !parties.identifiers(address.party().name(), party.scheme()).contains(party)) {
            throw new IllegalArgumentException(
                    "no exported party has the identifier " + party.scheme() + " " + party.name());
        }
        if (!recipient.isConstant() || !isUsable(address)) {
            throw new IllegalArgumentException("'" + address + "' is no receiver's name");
        }
        return address;
    }

    Optional<Address> tryResolve(Pi.Recipient recipient) {
        try {
            return Optional.of(resolve(recipient));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    static boolean isUsable(Address receiver) {
        return !receiver.service().isEmpty() && isName(receiver.party().name() + receiver.service());
    }

    private static boolean isName(String text) {
        return text.chars().noneMatch(c -> c == '/' || c == '*' || Character.isISOControl(c));
    }

    private static RoutingEntry closing(Collection<String> taken) {
        String name = "others";
        for (int number = 2; taken.contains(name); number++) {
            name = "others_" + number;
        }
        return RoutingEntry.named(name);
    }

    /** What was read, and a stand-in wherever a message would otherwise pass by something that PI has. */
    private Map<Match, List<Pi.Configuration>> configurations() {
        Map<Match, List<Pi.Configuration>> byKey = new TreeMap<>(DirectoryKeys.order());
        List<Pi.Configuration> sorted = new ArrayList<>(directory.configurations);
        sorted.sort(Comparator.comparing(read -> stem(read.file)));
        for (Pi.Configuration read : sorted) {
            Match match = read.key == null ? keyless(read, byKey.keySet()) : DirectoryKeys.match(read.key);
            byKey.computeIfAbsent(match, absent -> new ArrayList<>()).add(read);
        }
        for (Pi.Interfaces determination : classic.outside(byKey.keySet())) {
            byKey.putIfAbsent(
                    DirectoryKeys.match(determination.key()).only(DirectoryKeys.SENDER_SIDE),
                    standIn(
                            determination.key(),
                            Gap.MISSING,
                            "the export has an interface determination for this key, but no receiver determination"));
        }
        for (Conflict conflict : DirectoryKeys.overlaps(byKey.keySet())) {
            byKey.put(
                    conflict.overlap(),
                    standIn(null, Gap.CONFLICT, "the keys " + DirectoryKeys.describe(conflict) + " both match"));
        }
        return byKey;
    }

    private static List<Pi.Configuration> standIn(Pi.@Nullable Key classic, Gap gap, String what) {
        Pi.Configuration empty = new Pi.Configuration("");
        empty.key = classic;
        empty.classic = classic != null;
        empty.lines.add(new Pi.Unreadable("", gap, what));
        return List.of(empty);
    }

    private static Match keyless(Pi.Configuration read, Set<Match> taken) {
        Match unknown = Match.of(HeaderField.SENDER_PARTY, "")
                .and(HeaderField.SENDER_SERVICE, "UNKNOWN_SENDER")
                .and(HeaderField.INTERFACE_NAMESPACE, "");
        Match match = unknown.and(HeaderField.INTERFACE, stem(read.file));
        for (int number = 2; taken.contains(match); number++) {
            match = unknown.and(HeaderField.INTERFACE, stem(read.file) + "_" + number);
        }
        return match;
    }

    /** The file's own name, since the output must not depend on where it lies. */
    private static String stem(String file) {
        return file.replaceFirst("(?s).*[/\\\\!]", "")
                .replaceFirst("\\.[^.]*$", "")
                .replaceAll("[*\\p{Cc}]", "_");
    }

    private RoutingEntry entry(String name, Match match, List<Pi.Configuration> versions) {
        List<RoutingEntry> distinct = versions.stream()
                .map(version -> new ReceiverTranslator(
                                new EntryDraft(this, name, match, version, new LinkedHashSet<>()))
                        .translate())
                .distinct()
                .toList();
        RoutingEntry entry = distinct.get(0);
        if (distinct.size() > 1) {
            String text = "this key was exported with different rules, in "
                    + versions.stream()
                            .map(version -> stem(version.file))
                            .distinct()
                            .collect(Collectors.joining(" and "));
            report.add(Gap.CONFLICT, name, text);
            entry = distinct.stream()
                    .min(Comparator.comparing(RoutingEntry::toString))
                    .orElseThrow()
                    .rule(Rule.always().withTodo(text));
        }
        Pi.Configuration first = versions.get(0);
        if (first.key == null && !first.file.isEmpty()) {
            report.add(Gap.NO_KEY, name, "from " + first.file);
            comment(entry, "The export holds no key: write the sender and the interface into match.");
        }
        return entry;
    }

    private List<Partner> partners() {
        Map<Party, Long> owners = directory.parties.values().stream()
                .flatMap(Set::stream)
                .collect(Collectors.groupingBy(identifier -> identifier, Collectors.counting()));
        List<Partner> all = new ArrayList<>();
        directory.parties.forEach((name, identifiers) -> {
            if (name.isEmpty() || !isName(name)) {
                report.add(Gap.PARTY, "'" + name + "'", "this is no party's name");
                return;
            }
            Partner partner = Partner.named(name);
            for (Party id : identifiers.stream()
                    .filter(id -> !id.isOwnName())
                    .sorted(Comparator.comparing(Party::toString))
                    .toList()) {
                try {
                    if (owners.getOrDefault(id, 0L) > 1) {
                        throw new IllegalArgumentException("several parties have it");
                    }
                    partner = partner.identifier(id.agency(), id.scheme(), id.name());
                } catch (IllegalArgumentException e) {
                    report.add(Gap.PARTY, name, id.scheme() + " " + id.name() + ": " + e.getMessage());
                }
            }
            all.add(partner);
        });
        return all;
    }

    private void reportUnused() {
        directory.receiverRules.keySet().stream()
                .filter(name -> !usedRules.contains(name))
                .forEach(name -> report.add(Gap.UNUSED, "the receiver rule " + name, ""));
        classic.unused().forEach(key -> report.add(Gap.UNUSED, "the interface determination " + key, ""));
        directory.otherObjects.forEach((type, count) -> {
            if (!WITHOUT_ROUTING.contains(type)
                    && (parts == null || !IN_A_FOLDER.matcher(type).matches())) {
                report.add(Gap.UNREAD_OBJECTS, type, ImportReport.count(count, "object"));
            }
        });
    }
}
