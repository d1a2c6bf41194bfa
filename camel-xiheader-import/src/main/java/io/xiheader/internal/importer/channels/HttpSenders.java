// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Translates the sender channels whose callers come over HTTP. */
final class HttpSenders {
    static final String SOAP_DEPENDENTS = "PersistDuration|SecurityProfile|dcTransport|XMBWS\\.KeepAttachments";

    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "PATCH", "DELETE");

    private HttpSenders() {}

    /** The XI protocol needs no entry under senders. */
    static void xi(ChannelSettings settings) {
        settings.ignore(
                SOAP_DEPENDENTS,
                "XI\\.(QualityOfService|QueueName)",
                "XMBWS\\.(KeepHeaders|UseEncoded|UseQueryString)");
        security(settings, "securityLevelHTTP");
    }

    static Sender soap(ChannelSettings settings, Sender sender, InterfaceName sent) {
        settings.ignore(SOAP_DEPENDENTS, "XMBWS\\.(NoSOAP|UseQueryString)", "enableDynConfigSender", "XHeaderName\\d");
        if (settings.isOn("XMBWS.UseQueryString")) {
            settings.ignore(
                    "XMBWS\\.UseEncoded"); // the two together let the caller give its own id, as it always may here
        }
        security(settings, "securityLevelHTTP");
        return settings.withQuality(
                sender.withHttp(sent, "soap")
                        .with(SenderOption.CHANNEL, settings.channel.key().name()),
                settings.text("XI.QualityOfService", "EO"),
                "XI.QueueName");
    }

    static Sender plain(ChannelSettings settings, Sender sender, InterfaceName sent) {
        settings.ignore(
                "enableDynConfig",
                "isKeepAsAttachments",
                "mainPayloadFormFieldName",
                "\\w+(HeaderField(Resp)?|URLParam)");
        if (!settings.channel.protocol().equals("POST")) {
            settings.todo("its method " + settings.channel.protocol() + " is not carried over");
        }
        return sender.withHttp(sent, "payload");
    }

    static Sender idoc(ChannelSettings settings, Sender sender) {
        // The rest is about the tRFC connection, which has no counterpart.
        settings.ignore("(?!EOIO$|Ack|Apply).*", "AckRequestedParam");
        settings.notes.put(Gap.IDOC, "");
        Sender idoc = sender.withHttp(InterfaceName.NONE, "idoc");
        return settings.withQuality(idoc, settings.isOn("EOIO") ? "EOIO" : "EO", "QUEUE_NAME");
    }

    /** One entry for each guarantee that its methods have. */
    static List<Sender> rest(ChannelSettings settings, Sender sender, InterfaceName sent) {
        settings.ignore(
                "in\\.channel\\.(endpoint|operation|corsUris|xsrfSession|xpath.*|jpath.*)",
                "in\\.qos\\..*",
                "in\\.pattern\\.custom",
                "in\\.\\w+Mapping\\.expression",
                "in\\.operationSource\\.url",
                "in\\.errors_\\d+\\.(?!source).*",
                "in\\.header_\\d+\\.(?!source).*",
                "performInboundHTTPSecurityChecks");
        settings.expect("in.operationSource.source", "HTTP");
        security(settings, "secLevel");
        boolean json = RestFormats.converts(settings, "in.format.");
        boolean wraps = json && settings.isOn("in.format.addWrapper");
        boolean answersAlike = RestFormats.converts(settings, "in.outFormat.") == json
                && (!json || wraps == settings.isOn("in.outFormat.stripOuter"));
        Map<String, String> options = json ? RestFormats.rules(settings) : new HashMap<>();
        if (wraps) {
            options.put(SenderOption.JSON_ROOT.key(), settings.text("in.format.wrapperName"));
            options.put(SenderOption.JSON_NAMESPACE.key(), settings.text("in.format.wrapperNamespace"));
        }
        Sender base = new Sender(
                sender.party(),
                sender.service(),
                "",
                "",
                "",
                sent,
                json ? "json" : "payload",
                "",
                RestFormats.merged(options, Map.of(SenderOption.PATH.key(), path(settings))));
        String quality = settings.text("in.qos.qos", "EO");
        Map<String, List<String>> byQuality = new TreeMap<>();
        for (String method :
                settings.isOn("in.channel.useOperation") ? List.of(settings.text("in.channel.operation")) : METHODS) {
            String own = quality.equals("HTTP")
                    ? settings.text(
                            "in.qos." + method.toLowerCase(Locale.ROOT) + "QOS", method.equals("GET") ? "BE" : "EO")
                    : quality;
            byQuality.computeIfAbsent(own, absent -> new ArrayList<>()).add(method);
        }
        if (byQuality.containsKey("BE") && !answersAlike) {
            settings.todo("its responses are converted otherwise than its requests");
        }
        return byQuality.entrySet().stream()
                .map(each -> settings.withQuality(
                        base.with(SenderOption.METHOD, String.join(",", each.getValue())),
                        each.getKey(),
                        "in.qos.queue"))
                .toList();
    }

    /** A variable of the path goes by the name of the attribute that it fills. */
    private static String path(ChannelSettings settings) {
        String preset = settings.text("in.pattern.preset", "preset1");
        if (!preset.matches("custom|preset1")) {
            throw new NotCarriedOver("its path pattern " + preset + " is not known");
        }
        String pattern = preset.equals("custom")
                ? settings.text("in.pattern.custom")
                : "/{service_part}/{resource_part}/{id_part}";
        for (String key : settings.channel.attributes().keySet()) {
            if (!key.matches("in\\.vars_\\d+\\.variable")) {
                continue;
            }
            String row = key.replace("variable", "");
            String attribute = settings.text(key);
            boolean custom = attribute.toLowerCase(Locale.ROOT).contains("custom");
            settings.ignore(Pattern.quote(row) + (attribute.equals("UNUSED") ? ".*" : "(?!optional).*"));
            if (!attribute.equals("UNUSED")) {
                settings.expect(row + "source", "URL");
                pattern = pattern.replace(
                        "{" + settings.text(row + "url") + "}",
                        "{" + (custom ? settings.text(row + "customVariable") : attribute) + "}");
            }
        }
        String endpoint = settings.isOn("in.channel.useEndpoint") ? settings.text("in.channel.endpoint") : "";
        String path = ("/RESTAdapter/" + settings.share + "/" + endpoint + "/" + pattern)
                .replaceAll("/+", "/")
                .replaceFirst("/$", "");
        if (!settings.share.isEmpty()) {
            settings.notes.put(Gap.OWN_PATH, path);
        }
        return path;
    }

    private static void security(ChannelSettings settings, String name) {
        String level = settings.text(name);
        if (level.toUpperCase(Locale.ROOT).startsWith("HTTPS")) {
            settings.notes.put(Gap.HTTPS, level);
        }
    }
}
