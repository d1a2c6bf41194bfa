// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.text.PercentEncoding;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the method, path and query of one request say about its sender and its header. */
public final class PartnerAddress {

    private static final Pattern SECRET = Pattern.compile("(?i)passw|secret|token|api.?key|^j_username$|^sap-user$");

    private final String method;
    private final String path;
    private final List<Sender> atPath;
    private final Map<String, String> variables;
    private final Map<String, String> query = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    PartnerAddress(String method, String path, String rawQuery, List<Sender> atPath, Map<String, String> variables) {
        this.method = method;
        this.path = path;
        this.atPath = atPath;
        this.variables = variables;
        for (String pair : rawQuery.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            String value =
                    sides.length == 2 ? PercentEncoding.decodeInQuery(sides[1]).strip() : "";
            if (!value.isEmpty()) {
                query.putIfAbsent(PercentEncoding.decodeInQuery(sides[0]), value);
            }
        }
    }

    /** Whether this is the SOAP adapter's address with a sender in it. XI messages go there without one, or with it. */
    public boolean namesSoapSender() {
        return method.equals("POST")
                && path.equals(PartnerAddresses.SOAP)
                && !query.containsKey("ximessage")
                && (query.containsKey("channel") || query.containsKey("senderService"));
    }

    /** The format that is spoken here, as far as the address tells. */
    public String format() {
        if (atPath.isEmpty()) {
            return path.equals(PartnerAddresses.SOAP) ? "soap" : PartnerAddresses.isRest(path) ? "json" : "payload";
        }
        return atPath.stream()
                .filter(this::allowsMethod)
                .findFirst()
                .orElse(atPath.get(0))
                .format();
    }

    public boolean expectsSoap() {
        return (format().equals("soap") && !isBare()) || path.equals(PartnerAddresses.SOAP_IDOC);
    }

    /** Whether a SOAP sender says that it leaves the envelope out. */
    public boolean isBare() {
        return "true".equalsIgnoreCase(query.get("nosoap"));
    }

    /** The methods that this path takes, for an {@code Allow} header. */
    public String methods() {
        return atPath.stream()
                .flatMap(each -> methods(each).stream())
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /**
     * The sender that is calling. For IDocs there may be several, among which each control record chooses.
     *
     * @throws Refusal if there is none for which the login may speak
     */
    public List<Sender> senders(String login, RuleSet rules) {
        if (!atPath.isEmpty() && !allowsMethod()) {
            throw Refusal.wrongMethod("This address takes " + methods());
        }
        List<Sender> named = atPath.stream()
                .filter(each -> allowsMethod(each) && each.format().equals(format()) && isNamed(each))
                .toList();
        if (named.isEmpty()) {
            String channel = query.get("channel");
            throw Refusal.unknownSender(
                    channel == null
                            ? "No sender in the rules has this address. Check its path, and the service,"
                                    + " channel, interface and namespace that it names"
                            : "No sender in the rules has this address, with the channel '" + Printable.shown(channel)
                                    + "'. It is written PARTY:SERVICE:CHANNEL or :SERVICE:CHANNEL, and letter case counts");
        }
        List<Sender> allowed = named.stream()
                .filter(each -> rules.maySpeakFor(login, each.address()))
                .toList();
        if (allowed.isEmpty()) {
            throw Refusal.forbidden(login, "to this address");
        }
        if (format().equals("idoc")) {
            // All of them, so that an IDoc of a system that is bound to another login does not pass for a stranger's.
            return named;
        }
        String sent = namedInterface().name();
        List<Sender> best =
                preferring(allowed, each -> each.senderInterface().name().equals(sent) && !sent.isEmpty());
        best = preferring(best, each -> each.login().equals(login));
        if (best.stream()
                        .map(each -> List.of(each.address(), each.senderInterface()))
                        .distinct()
                        .count()
                > 1) {
            throw Refusal.unknownSender("This address fits several senders or interfaces. Name the one that is meant"
                    + " with senderService, interface and interfaceNamespace, or give each its own path or channel");
        }
        return List.of(best.get(0));
    }

    /**
     * What the caller states about its message.
     *
     * @param id the value of the HTTP header that holds the message id
     */
    public XiHeader header(@Nullable String id, @Nullable String soapAction, String login) {
        XiHeader.Builder header = XiHeader.builder()
                .senderInterface(namedInterface())
                .set(HeaderField.QUEUE_ID, parameter("QueueId"))
                .dynamicConfiguration(attributes(soapAction, login));
        Stream.of(parameter("MessageId", "msgguid"), Objects.toString(id, ""))
                .filter(text -> !text.isBlank())
                .findFirst()
                .ifPresent(text -> header.messageId(MessageId.parse(text)));
        String quality = parameter("QualityOfService", "qos");
        if (!quality.isEmpty()) {
            header.qualityOfService(
                    switch (quality.toUpperCase(Locale.ROOT)) {
                        case "BE" -> QualityOfService.BEST_EFFORT;
                        case "EO" -> QualityOfService.EXACTLY_ONCE;
                        case "EOIO" -> QualityOfService.EXACTLY_ONCE_IN_ORDER;
                        default -> QualityOfService.parse(quality);
                    });
        }
        if (!parameter("receiverService").isEmpty()) {
            header.receiver(new Address(Party.named(parameter("receiverParty")), parameter("receiverService")));
        }
        return header.build();
    }

    boolean allowsMethod() {
        return atPath.stream().anyMatch(this::allowsMethod);
    }

    /** Those that fit, or all if none does. */
    static List<Sender> preferring(List<Sender> senders, Predicate<Sender> fits) {
        return senders.stream().anyMatch(fits) ? senders.stream().filter(fits).toList() : senders;
    }

    private boolean allowsMethod(Sender sender) {
        return methods(sender).contains(method);
    }

    private static List<String> methods(Sender sender) {
        return sender.option(SenderOption.METHOD).orElse(List.of("POST"));
    }

    private boolean isNamed(Sender sender) {
        String channel = parameter("channel");
        if (!channel.isEmpty()) {
            // The interface that follows a channel is often a dummy, so it only chooses among the channel's senders.
            String own = sender.party() + ":" + sender.service() + ":"
                    + sender.option(SenderOption.CHANNEL).orElse("");
            return channel.replaceFirst("^\\*:", ":").equals(own);
        }
        String service = parameter("senderService", "service");
        InterfaceName named = namedInterface();
        InterfaceName own = sender.senderInterface();
        if (service.isEmpty()) {
            boolean ownPath = sender.option(SenderOption.PATH).isPresent() || !hasPiParameters();
            return ownPath && agree(named.name(), own.name());
        }
        return service.equals(sender.service())
                && parameter("senderParty", "party").equals(sender.party())
                && agree(named.name(), own.name())
                && agree(named.namespace(), own.namespace());
    }

    private static boolean agree(String one, String other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }

    private InterfaceName namedInterface() {
        String name = parameter("interface");
        int caret = name.lastIndexOf('^');
        return caret < 0
                ? new InterfaceName(name, parameter("interfaceNamespace", "namespace"))
                : new InterfaceName(name.substring(caret + 1), name.substring(0, caret));
    }

    /** Whether the query holds PI's parameters. That of a REST call is the application's. */
    private boolean hasPiParameters() {
        return format().equals("soap")
                || (format().equals("payload")
                        && atPath.stream()
                                .allMatch(each -> each.option(SenderOption.PATH).isEmpty()));
    }

    private String parameter(String... names) {
        return Stream.of(names)
                .filter(name -> hasPiParameters() && query.containsKey(name))
                .map(query::get)
                .findFirst()
                .orElse("");
    }

    private DynamicConfiguration attributes(@Nullable String soapAction, String login) {
        Map<String, String> values = new LinkedHashMap<>();
        String namespace = format().equals("soap") ? AdapterAttributes.SOAP : AdapterAttributes.REST;
        if (format().equals("soap")) {
            values.put("SRemoteUser", login);
            values.put("SndrSOAPAction", Objects.toString(soapAction, "").replace("\"", ""));
        } else if (!hasPiParameters() && !format().equals("idoc")) {
            values.putAll(query);
            values.keySet()
                    .removeIf(name -> name.isEmpty() || SECRET.matcher(name).find());
            values.putAll(variables);
            values.put("path", PercentEncoding.decode(path));
            values.put("operation", method);
        }
        Map<String, String> byKey = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if ((name + value).chars().anyMatch(Character::isISOControl)) {
                throw Refusal.unsupported("The value of " + Printable.shown(name) + " holds a control character");
            }
            if (!value.isEmpty()) {
                byKey.put(DynamicConfiguration.key(namespace, name), value);
            }
        });
        return DynamicConfiguration.of(byKey);
    }
}
