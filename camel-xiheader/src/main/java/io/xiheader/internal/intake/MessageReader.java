// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.InboundHeaders;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Ranking;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes of what a sender sends the message that the rules see. The server, the sources, {@code explain}, {@code test}
 * and the console's trial all come here, so that they cannot disagree.
 *
 * <p>The static methods apply the server's checks. An instance applies the settings of one source.
 */
public final class MessageReader extends ServiceSupport {
    private static final Pattern SECURITY = Pattern.compile("<(?:[\\w.-]+:)?Security[\\s/>]");

    private final Sender source;
    private final List<Producer> steps = new ArrayList<>();

    /** A reader with this source's format, adapter commands and interface. Start it before use. */
    public MessageReader(CamelContext context, Sender source) throws Exception {
        this.source = source;
        // The JMS form comes first for any source: it leaves the body alone, and applies the adapter's commands.
        List<String> formats = switch (source.format()) {
            case "xi", "hdr" -> List.of("jms", source.format());
            case "jms", "payload", "soap", "json", "idoc" -> List.of("jms");
            default -> List.of("auto");
        };
        for (String format : formats) {
            Map<String, Object> options = new HashMap<>(Map.of("format", format));
            if (!source.adapter().isEmpty()) {
                options.put("adapter", source.adapter());
            }
            steps.add(context.getComponent("xiheader")
                    .createEndpoint("xiheader:read", options)
                    .createProducer());
        }
    }

    /**
     * Checks a message that was posted to the server, and returns it as a route gets it: with this engine's hop, and
     * without the sender's WS-Security credentials.
     *
     * @param login empty for a caller without one
     * @throws Refusal if the server does not take it
     */
    public static XiMessage posted(XiMessage message, String login, XiEngine engine) {
        Envelope envelope = message.envelope();
        XiHeader header = envelope.requireHeader();
        HeaderLimits.check(envelope);
        checkProtocol(header);
        checkLogin(header, login, engine.rules());
        if (header.messageClass().isAcknowledgment()) {
            return message;
        }
        checkLoop(envelope, engine.engineName());
        List<Hop> hops = new ArrayList<>(envelope.hops());
        hops.add(Hop.of(engine.engineName(), header.messageId(), Instant.now()));
        return new XiMessage(envelope.withHops(hops).withOtherBlocks(withoutSecurity(envelope)), message.documents());
    }

    /**
     * Reads a saved message as if it had been posted by a login that may speak for its sender.
     *
     * @param header the message's own, or one that the user has changed
     * @param engineName null where no engine runs, so that a loop cannot be told
     * @param badInput makes the exception for a message that cannot be tried
     * @throws Refusal if the server would not take it
     */
    public static RoutingInput saved(
            SavedMessage saved,
            XiHeader header,
            @Nullable String engineName,
            Function<String, RuntimeException> badInput) {
        if (saved.envelope().header() == null) {
            throw badInput.apply("This is a fault, and those are not routed");
        }
        requireRouted(header, badInput);
        try {
            HeaderLimits.check(saved.envelope());
        } catch (XiFormatException tooLarge) {
            throw badInput.apply(String.valueOf(tooLarge.getMessage()));
        }
        checkProtocol(header);
        checkLoop(saved.envelope(), engineName);
        List<String> unused = withoutSecurity(saved.envelope());
        return new RoutingInput(
                header.completed(),
                saved.documents(),
                saved.payload(() -> badInput.apply("A condition needs the payload, and this holds only the envelope")),
                saved.ownPriority());
    }

    /**
     * The source of a sender, or its entry for HTTP, if it has one.
     *
     * @param interfaceName chooses among several
     */
    public static Optional<Sender> sourceOf(RuleSet rules, Address sender, String interfaceName) {
        List<Sender> sources = rules.senders().stream()
                .filter(each -> (!each.endpoint().isEmpty() || each.callsOverHttp())
                        && each.toString().equals(sender.toString()))
                .toList();
        if (sources.size() < 2) {
            // The address of a call would name the interface that its sender leaves open.
            return sources.stream()
                    .findFirst()
                    .map(only -> only.callsOverHttp()
                                    && only.senderInterface().isEmpty()
                                    && !only.format().equals("idoc")
                            ? only.withHttp(new InterfaceName(interfaceName, ""), only.format())
                            : only);
        }
        return Optional.of(sources.stream()
                .filter(each -> each.senderInterface().name().equals(interfaceName))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The sender " + sender + " has several sources; give the interface of the one that is meant")));
    }

    /**
     * Reads saved data as if this source had taken it.
     *
     * @param fileName empty if it is not known
     * @param exchange an empty one; the documents last until it is done
     */
    public static RoutingInput savedFrom(
            RuleSet rules,
            Sender source,
            Content data,
            String fileName,
            Exchange exchange,
            Function<String, RuntimeException> badInput)
            throws IOException {
        if (source.callsOverHttp() && XiReader.looksLikeXi(data)) {
            // Its sender is free to use the XI protocol too.
            SavedMessage xi = SavedMessage.inspect(data, null, Bodies.spool(exchange));
            return saved(xi, xi.header(), null, badInput);
        }
        Bodies.set(exchange.getMessage(), data);
        boolean fromBroker = SourceKind.of(source.endpoint()).orElse(null) == SourceKind.JMS;
        if (!fileName.isEmpty() && !source.callsOverHttp() && !fromBroker) {
            DynamicConfiguration attributes =
                    AdapterAttributes.ofFile(source, fileName, "", "", data.size(), Instant.now());
            XiHeaders.set(
                    exchange.getMessage(),
                    XiHeader.builder().dynamicConfiguration(attributes).build());
        }
        XiHeader header;
        try (MessageReader reader = new MessageReader(exchange.getContext(), source)) {
            reader.start();
            XiHeader read = source.callsOverHttp() ? calling(source, exchange) : reader.read(exchange);
            header = SourceMessages.of(exchange.getMessage(), read, source, rules)
                    .decisive(rules);
        } catch (IllegalArgumentException | XiException unreadable) {
            throw badInput.apply(String.valueOf(unreadable.getMessage()));
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
        requireRouted(header, badInput);
        Message message = exchange.getMessage();
        return new RoutingInput(
                header,
                XiDocuments.of(message),
                Bodies.asXml(message),
                Ranking.of(Optional.empty(), message).priority());
    }

    /**
     * Reads the exchange's message in place. Whatever it claims, it counts as sent by the source's sender.
     * {@link SourceMessages} converts its text.
     */
    public XiHeader read(Exchange exchange) throws Exception {
        XiHeader given = XiHeaders.of(exchange.getMessage());
        DynamicConfiguration fromBroker = AdapterAttributes.ofJms(exchange.getMessage()::getHeader);
        for (Producer step : steps) {
            step.process(exchange);
            if (exchange.getException() != null) {
                throw exchange.getException();
            }
        }
        Message message = exchange.getMessage();
        XiHeader read = XiHeaders.of(message);
        Map<String, String> dynamic =
                new LinkedHashMap<>(given.dynamicConfiguration().asMap());
        dynamic.putAll(read.dynamicConfiguration().asMap());
        if (!fromBroker.isEmpty()) {
            // Those that the message carries describe an earlier JMS message.
            dynamic.keySet().removeIf(key -> key.startsWith(DynamicConfiguration.key(AdapterAttributes.JMS, "")));
            dynamic.putAll(fromBroker.asMap());
        }
        // The interface that another engine has sent us is the one that our rules see.
        InterfaceName sent = source.senderInterface().isEmpty() ? read.receiverInterface() : source.senderInterface();
        XiHeader header = withQuality(read.toBuilder())
                .sender(source.address())
                .senderInterface(sent)
                .receiverInterface(InterfaceName.NONE)
                .set(HeaderField.ORIGINAL_MESSAGE_ID, null)
                .dynamicConfiguration(DynamicConfiguration.of(dynamic))
                .build()
                .completed();
        HeaderLimits.check(header);
        XiHeaders.set(message, header);
        InboundHeaders.noteThoseOfSource(message);
        return header;
    }

    /** The header of a call whose address says no more than who is calling. */
    private static XiHeader calling(Sender sender, Exchange exchange) {
        XiHeader header = PartnerReader.header(sender, XiHeader.EMPTY);
        XiHeaders.set(exchange.getMessage(), header);
        return header;
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(steps);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(steps);
    }

    private XiHeader.Builder withQuality(XiHeader.Builder header) {
        source.qualityOfService()
                .ifPresent(quality -> header.qualityOfService(quality)
                        .set(HeaderField.PROCESSING_MODE, null)
                        .set(
                                HeaderField.QUEUE_ID,
                                source.option(SenderOption.QUEUE_ID).orElse(null)));
        return header;
    }

    private static void requireRouted(XiHeader header, Function<String, RuntimeException> badInput) {
        if (header.messageClass().isAcknowledgment()) {
            throw badInput.apply("This is an acknowledgment (" + header.messageClass() + "), and those are not routed");
        }
    }

    private static void checkProtocol(XiHeader header) {
        if (header.has(HeaderField.VERSION_MAJOR)
                && !header.get(HeaderField.VERSION_MAJOR).equals("3")) {
            throw Refusal.unsupported(
                    "The protocol's version is " + header.get(HeaderField.VERSION_MAJOR) + "; expected 3");
        }
        if (header.messageClass() == MessageClass.APPLICATION_RESPONSE) {
            throw Refusal.unsupported(
                    "An ApplicationResponse is no request; expected an ApplicationMessage or an acknowledgment");
        }
        if (header.messageClass().isAcknowledgment() && header.refToMessageId().isEmpty()) {
            throw Refusal.unsupported("The acknowledgment has no RefToMessageId");
        }
    }

    private static void checkLogin(XiHeader header, String login, RuleSet rules) {
        // An acknowledgment is judged by the copy that it refers to. Its sender may be empty, or a system further on.
        boolean judgedLater = header.messageClass().isAcknowledgment()
                && rules.loginsOf(header.sender()).isEmpty();
        if (!judgedLater && !rules.maySpeakFor(login, header.sender())) {
            String sender = header.sender().toString();
            throw Refusal.forbidden(
                    login, "as " + (header.sender().isEmpty() ? "an unnamed sender" : Printable.shown(sender)));
        }
        if (!header.messageClass().isAcknowledgment() && !rules.admits(login, header)) {
            throw Refusal.forbidden(
                    login,
                    "of the interface "
                            + Printable.shown(header.senderInterface().name()));
        }
    }

    private static void checkLoop(Envelope envelope, @Nullable String engineName) {
        if (envelope.hops().stream().anyMatch(hop -> hop.engine().equalsIgnoreCase(engineName))) {
            throw Refusal.loop("The message has passed the engine " + engineName + " before, so it runs in a loop."
                    + " If these are two engines, give each its own engineName");
        }
    }

    /** The envelope's other header blocks without that of WS-Security. Refuses an encrypted message. */
    private static List<String> withoutSecurity(Envelope envelope) {
        List<String> blocks = new ArrayList<>();
        for (String block : envelope.otherBlocks()) {
            if (!SECURITY.matcher(block).lookingAt()) {
                blocks.add(block);
            } else if (block.contains("EncryptedKey") || block.contains("EncryptedData")) {
                throw Refusal.unsupported(
                        "The message is encrypted. Switch message security off in the sender, and use TLS");
            }
        }
        return blocks;
    }
}
