// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.internal.attributes.SourceKind;
import io.xiheader.internal.conversion.ConversionCheck;
import io.xiheader.internal.routing.Router;
import io.xiheader.internal.rules.Rules;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import io.xiheader.routing.Setting;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that the settings of each sender and receiver fit together, so that none is silently without effect. */
record ChannelsCheck(Rules rules, Router router, Problems problems) {
    private static final List<String> XML_FORMATS = List.of("soap", "json", "idoc");

    void check() {
        rules.conversions()
                .forEach((name, conversion) -> report(conversion, name, ConversionCheck.forWriting(conversion)));
        rules.senders().forEach(this::sender);
        rules.receivers().forEach(this::receiver);
        rules.receivers().forEach(new FilesCheck(rules.namespaces(), problems)::check);
        rules.routing().forEach(entry -> entry.targets().forEach(this::target));
        systems();
    }

    private void sender(Sender sender) {
        Map<String, String> options = sender.options();
        if (sender.endpoint().isEmpty() && !sender.callsOverHttp()) {
            needs(sender, options, false, "an endpoint, or a format for HTTP", SenderOption.ALL);
        } else {
            needs(
                    sender,
                    options,
                    sender.callsOverHttp(),
                    "a sender without an endpoint",
                    List.of(SenderOption.CHANNEL, SenderOption.PATH, SenderOption.METHOD));
            needs(
                    sender,
                    options,
                    sender.format().equals("idoc"),
                    "format: idoc",
                    List.of(SenderOption.SYSTEM_ID, SenderOption.CLIENT));
            needs(sender, options, sender.format().equals("json"), "format: json", json(SenderOption.ALL));
            needs(
                    sender,
                    options,
                    sender.callsOverHttp() || !sender.format().equals("json"),
                    "a sender without an endpoint, since it shapes responses",
                    List.of(SenderOption.JSON_ARRAYS, SenderOption.JSON_TYPES));
            if (sender.option(SenderOption.PATH)
                    .filter(path -> !path.matches("/[^/{*:]+(/[^*:]*)?"))
                    .isPresent()) {
                problems.addAbout(
                        sender, "path must start with a fixed name, as /orders/{id} does, and hold no * or :");
            }
            sender.qualityOfService().ifPresent(quality -> quality(sender, quality));
            sender.option(SenderOption.CONVERSION).ifPresent(name -> conversion(sender, name, sender.format()));
            sender.option(SenderOption.CONVERSION).ifPresent(name -> reading(sender, name));
            needs(
                    sender,
                    options,
                    !XML_FORMATS.contains(sender.format()),
                    "a format other than soap, json and idoc",
                    List.of(SenderOption.ENCODING));
        }
        if (router.receiver(sender.ackTo())
                .filter(main -> !main.receiverInterface().isEmpty())
                .isPresent()) {
            problems.addAbout(
                    sender, "ackTo needs an entry of the receiver " + sender.ackTo() + " without an interface");
        }
    }

    private void quality(Sender sender, QualityOfService quality) {
        boolean inOrder = quality == QualityOfService.EXACTLY_ONCE_IN_ORDER;
        needs(sender, sender.options(), inOrder, "ExactlyOnceInOrder", List.of(SenderOption.QUEUE_ID));
        if (sender.callsOverHttp()) {
            return; // a caller may name its queue itself
        }
        if (inOrder && sender.option(SenderOption.QUEUE_ID).isEmpty()) {
            problems.addAbout(sender, "ExactlyOnceInOrder needs a queueId");
        } else if (quality == QualityOfService.BEST_EFFORT) {
            problems.addAbout(sender, "an endpoint waits for no response, so its messages cannot be BestEffort");
        }
    }

    private void receiver(Receiver receiver) {
        Map<String, String> options = receiver.options();
        String format = receiver.option(ReceiverOption.FORMAT).orElse("");
        needs(
                receiver,
                options,
                !receiver.receiverInterface().isEmpty(),
                "an interface",
                List.of(ReceiverOption.NAMESPACE));
        needs(
                receiver,
                options,
                format.equals("soap") || format.equals("idoc"),
                "format: soap or idoc",
                List.of(ReceiverOption.SOAP_ACTION));
        needs(
                receiver,
                options,
                format.equals("idoc"),
                "format: idoc",
                List.of(ReceiverOption.SYSTEM_ID, ReceiverOption.CLIENT));
        needs(receiver, options, format.equals("json"), "format: json", json(ReceiverOption.ALL));
        needs(
                receiver,
                options,
                !XML_FORMATS.contains(format),
                "a format other than soap, json and idoc",
                List.of(ReceiverOption.ENCODING));
        receiver.option(ReceiverOption.CONVERSION).ifPresent(name -> conversion(receiver, name, format));
        transport(receiver, format);
        Receiver main = router.receiver(receiver.name()).orElse(receiver);
        if (main.receiverInterface().equals(receiver.receiverInterface())) {
            return;
        }
        for (ReceiverOption<?> shared : ReceiverOption.SHARED) {
            if (receiver.option(shared).isPresent() && !receiver.option(shared).equals(main.option(shared))) {
                misplaced(receiver, shared.key(), main);
            }
        }
        if (!receiver.scheme().isEmpty() && !receiver.scheme().equals(main.scheme())) {
            misplaced(receiver, "scheme", main);
        }
    }

    private void transport(Receiver receiver, String format) {
        Map<String, String> options = receiver.options();
        boolean ownType = format.equals("xi") || format.equals("jms");
        needs(receiver, options, !ownType, "a format other than xi and jms", List.of(ReceiverOption.CONTENT_TYPE));
        String endpoint = receiver.endpoint();
        // A placeholder in the scheme, or a reference, may stand for any endpoint.
        if (endpoint.matches("(?s)([^:]*\\{\\{|ref:|https?:).*")) {
            return;
        }
        String http = "an endpoint of http: or https:";
        needs(receiver, options, false, http, List.of(ReceiverOption.HEADERS));
        // Whatever the endpoint, the content type chooses SOAP's version.
        needs(receiver, options, ownType || format.equals("soap"), http, List.of(ReceiverOption.CONTENT_TYPE));
        needs(
                receiver,
                options,
                SourceKind.isFolder(endpoint)
                        || receiver.option(ReceiverOption.HEADER_MAPPING).isPresent(),
                "an endpoint of http:, https:, file:, sftp:, ftp: or ftps:, or a headerMapping",
                List.of(ReceiverOption.VARIABLES));
    }

    private void misplaced(Receiver receiver, String key, Receiver main) {
        problems.addAbout(
                receiver,
                key + " holds for all interfaces of " + receiver + "; put it into its "
                        + (main.receiverInterface().isEmpty() ? "entry without an interface" : "first entry")
                        + problems.where(main));
    }

    // Where a target leaves the namespace open, only the message can tell.
    private void target(Target target) {
        InterfaceName wanted = target.receiverInterface();
        List<Receiver> entries = router.entriesOf(target.receiver());
        boolean served = entries.stream()
                .map(Receiver::receiverInterface)
                .anyMatch(own -> own.isEmpty()
                        || (own.name().equals(wanted.name())
                                && (own.namespace().isEmpty()
                                        || wanted.namespace().isEmpty()
                                        || own.namespace().equals(wanted.namespace()))));
        if (!wanted.isEmpty() && !entries.isEmpty() && !served) {
            problems.addAbout(
                    target,
                    "the interface " + wanted + " of " + target.receiver()
                            + " is not listed under receivers, and each entry of that receiver is for another one");
        }
    }

    private void conversion(Object user, String name, String format) {
        if (!rules.conversions().containsKey(name) && !problems.isLeftOut("conversion " + name)) {
            problems.addAbout(
                    user,
                    "the conversion " + name + " is not listed under conversions"
                            + problems.nearest(name, rules.conversions().keySet())
                                    .map(near -> "; did you mean " + near + "?")
                                    .orElse(""));
        } else if (XML_FORMATS.contains(format)) {
            problems.addAbout(user, "a conversion is for plain text, so it does not go with format: " + format);
        }
    }

    private void reading(Sender sender, String name) {
        Conversion conversion = rules.conversions().get(name);
        if (conversion == null) {
            return;
        }
        List<String> found = new ArrayList<>(ConversionCheck.forReading(conversion));
        found.removeAll(ConversionCheck.forWriting(conversion));
        if (sender.callsOverHttp()
                && conversion.option(ConversionOption.RECORDSETS_PER_MESSAGE).isPresent()) {
            found.add("has recordsetsPerMessage, but a call over HTTP is one message");
        }
        report(conversion, name, found);
    }

    private void report(Conversion conversion, String name, List<String> found) {
        found.forEach(problem -> problems.addAbout(conversion, "the conversion " + name + " " + problem));
    }

    private void systems() {
        Map<String, Sender> bySystem = new HashMap<>();
        for (Sender sender : rules.senders()) {
            Optional<String> system = sender.option(SenderOption.SYSTEM_ID)
                    .map(id -> id
                            + sender.option(SenderOption.CLIENT)
                                    .map(client -> ", client " + client + ",")
                                    .orElse(""));
            Sender earlier = system.isEmpty() ? null : bySystem.putIfAbsent(system.get(), sender);
            if (earlier != null && !earlier.service().equals(sender.service())) {
                problems.addAbout(
                        sender,
                        "the system " + system.get() + " is already the sender " + earlier + problems.where(earlier));
            }
        }
    }

    private static List<? extends Setting<?>> json(List<? extends Setting<?>> settings) {
        return settings.stream()
                .filter(setting -> setting.key().startsWith("json"))
                .toList();
    }

    private void needs(
            Object owner, Map<String, String> options, boolean met, String what, List<? extends Setting<?>> settings) {
        for (Setting<?> setting : settings) {
            if (!met && options.containsKey(setting.key())) {
                problems.addAbout(owner, setting + " needs " + what);
            }
        }
    }
}
