// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.Address;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Translates the receiver channels that call over HTTP. */
final class HttpReceivers {
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}]+)}");

    private HttpReceivers() {}

    static Receiver xi(ChannelSettings settings, String name) {
        settings.ignore(HttpSenders.SOAP_DEPENDENTS, "XMBWS\\.(KeepHeaders|DefaultSOAPAction)");
        return Receiver.of(
                name,
                soapEndpoint(settings, "xiheader:client:", "username", "password")
                        .toString());
    }

    static Receiver soap(ChannelSettings settings, String name) {
        settings.ignore(HttpSenders.SOAP_DEPENDENTS);
        EndpointUri uri = soapEndpoint(settings, "", "authUsername", "authPassword");
        Variables variables = new Variables();
        // Only the two together put the header into the query. SAP's receivers know a repeat by the id there.
        if (settings.isOn("XMBWS.UseQueryString") && settings.isOn("XMBWS.UseEncoded")) {
            uri.text("MessageId", "{" + variables.add("id", "message:message_id") + "}");
            settings.notes.put(Gap.QUERY_STRING, "");
        }
        Receiver receiver = variables.addTo(Receiver.of(name, uri.toString()));
        String action = settings.text("XMBWS.DefaultSOAPAction");
        if (!settings.isOn("XMBWS.NoSOAP")) {
            receiver = receiver.with(ReceiverOption.FORMAT, "soap");
            receiver = action.isEmpty() ? receiver : receiver.with(ReceiverOption.SOAP_ACTION, action);
        } else if (!action.isEmpty()) {
            receiver = receiver.with(
                    ReceiverOption.HEADERS,
                    Variables.lines(Map.of("SOAPAction", '"' + Variables.constant(action) + '"')));
        }
        return settings.isOn("XMBWS.KeepAttachments")
                ? receiver
                : receiver.with(ReceiverOption.DROP_ATTACHMENTS, "drop");
    }

    private static EndpointUri soapEndpoint(ChannelSettings settings, String scheme, String user, String password) {
        settings.ignore(
                "keystoreView",
                "certificateAlias",
                "XMBWS\\.(User|Password|Proxy\\w+)",
                "useProxyAuth",
                "Auth(Key|User|Password)\\d+",
                "XHeaderName\\d");
        EndpointUri uri = HttpAddress.of(settings, scheme, Variables.constant(settings.text("XMBWS.TargetURL")));
        if (settings.isOn("useAuth")) {
            settings.login(uri, settings.text("XMBWS.User"), user, password);
        }
        if (scheme.isEmpty() && settings.isOn("useProxy")) {
            proxy(settings, uri, settings.text("XMBWS.ProxyHost"), settings.text("XMBWS.ProxyPort"));
            settings.expect("useProxyAuth", "0");
        }
        return uri;
    }

    static Receiver idoc(ChannelSettings settings, String name) {
        // The rest is about the tRFC connection, which has no counterpart.
        settings.ignore("(?!Apply).*");
        settings.notes.put(Gap.IDOC, "");
        EndpointUri uri = new EndpointUri(settings.missing(
                "url", "The system's address for IDoc-XML, such as https://HOST:PORT/sap/bc/idoc_xml"));
        String client = settings.text("SAPClient");
        uri.raw("sap-client", client.matches("\\d{3}") ? client : settings.missing("client", "The SAP client"));
        settings.login(uri, settings.text("UserName"), "authUsername", "authPassword");
        Receiver receiver = Receiver.of(name, uri.toString())
                .with(ReceiverOption.FORMAT, "idoc")
                .with(ReceiverOption.DROP_ATTACHMENTS, "drop");
        return client.matches("\\d{3}") ? receiver.with(ReceiverOption.CLIENT, client) : receiver;
    }

    static Receiver plain(ChannelSettings settings, String name) {
        settings.ignore(
                "proxy\\w+",
                "logon\\w+",
                "keystoreView\\w*",
                "mainPayloadFormFieldName",
                "isKeepAsAttachments",
                "contentType",
                "characterEncoding",
                "staticAdditionalQueryParameterTable",
                "\\w+(HeaderField(Resp)?|URLParam)",
                "enableDynConfig(Receiver)?");
        settings.expect("addressingMode", "url");
        String host = settings.text("host");
        String port = settings.text("port");
        String url = (settings.isOn("enableSSL") ? "https://" : "http://") + host + (port.isEmpty() ? "" : ":" + port)
                + "/" + settings.text("path").replaceFirst("^/", "");
        EndpointUri uri = HttpAddress.of(settings, "", Variables.constant(url));
        if (settings.isOn("enableAdditionalQueryParameters")) {
            settings.table("staticAdditionalQueryParameterTable")
                    .forEach(row -> HttpAddress.parameter(
                            settings,
                            uri,
                            row.getOrDefault("queryParamName", "").strip(),
                            row.getOrDefault("queryParamValue", "")));
        }
        String login = settings.text("authenticationMode", "anonymous");
        settings.expect("authenticationMode", "anonymous|basicSAP|basicNonSAP");
        if (login.equals("basicSAP") && !settings.text("logonClient").isEmpty()) {
            uri.text("sap-client", settings.text("logonClient"));
        }
        if (login.startsWith("basic")) {
            settings.login(uri, settings.text("logonUser"), "authUsername", "authPassword");
        }
        method(uri, settings.channel.protocol());
        Map<String, String> options = new HashMap<>();
        options.put(
                ReceiverOption.HEADERS.key(),
                headers(settings, "httpHeader", "headerTableName", "headerTableValue", Variables::constant));
        if (settings.isOn("enableContentDetails")) {
            options.put(ReceiverOption.CONTENT_TYPE.key(), settings.text("contentType"));
            settings.expect("characterEncoding", "(?i)UTF-?8");
        }
        return receiver(name, uri, options);
    }

    static Receiver rest(ChannelSettings settings, String name) {
        settings.ignore(
                "Http(User|Password)",
                "Proxy\\w+",
                "FollowRedirects",
                "out\\.\\w+Mapping\\.expression",
                "out\\.vars_.*",
                "out\\.errors_\\d+\\.(?!source).*",
                "out\\.oauth\\.(?!(?i:enable|use)).*",
                "(?i)keystore.*");
        settings.expect("out.operationSource.source", "Manual");
        Variables variables = new Variables();
        UnaryOperator<String> substituted =
                text -> Variables.replace(text, VARIABLE, variable -> variable(settings, variable, variables));
        EndpointUri uri = HttpAddress.of(settings, "", substituted.apply(settings.text("URLPattern")));
        if (settings.isOn("UseBasicAuthentication")) {
            settings.login(uri, settings.text("HttpUser"), "authUsername", "authPassword");
        }
        method(uri, settings.text("out.operationSource.manual", "POST"));
        settings.ignore("ConnectionTimeout");
        uri.text("responseTimeout", String.valueOf(settings.number("SocketTimeout", 300) * 1000));
        acceptedStatuses(settings, uri);
        boolean json = RestFormats.converts(settings, "out.format.");
        boolean jsonAnswers = RestFormats.converts(settings, "out.inFormat.");
        Map<String, String> options = json ? RestFormats.rules(settings) : new HashMap<>();
        options.put(
                ReceiverOption.HEADERS.key(),
                headers(settings, "headerTable", "column.headerName", "column.headerValue", substituted));
        if (json) {
            options.put(ReceiverOption.FORMAT.key(), "json");
            if (settings.isOn("out.format.stripAgain")) {
                // Any name drops the root. The export does not tell the real one.
                options.put(ReceiverOption.JSON_ROOT.key(), "root");
            }
            if (jsonAnswers && settings.isOn("out.inFormat.addWrapper")) {
                options.put(ReceiverOption.JSON_RESPONSE_ROOT.key(), settings.text("out.inFormat.wrapperName"));
                options.put(ReceiverOption.JSON_NAMESPACE.key(), settings.text("out.inFormat.wrapperNamespace"));
            }
        } else if (settings.text("out.format.type").equals("JSON")) {
            options.put(ReceiverOption.CONTENT_TYPE.key(), "application/json");
        }
        settings.answersDiffer = json != jsonAnswers
                || (json && settings.isOn("out.format.stripAgain") && !settings.isOn("out.inFormat.addWrapper"));
        return variables.addTo(receiver(name, uri, options));
    }

    /** Carries over the error rules that take the answer to some statuses for the result. Any other rule stays a todo. */
    private static void acceptedStatuses(ChannelSettings settings, EndpointUri uri) {
        Set<String> statuses = new TreeSet<>();
        settings.channel.attributes().forEach((key, source) -> {
            if (key.matches("out\\.errors_\\d+\\.source") && source.equals("StatusCode")) {
                String row = key.replace("source", "");
                String codes = settings.text(row + "statusCodes").strip();
                if (codes.matches("[2-5]\\d\\d( *, *[2-5]\\d\\d){0,99}")
                        && !settings.isOn(row + "notFlag")
                        && settings.text(row + "strategy").equals("CustomResult")
                        && settings.text(row + "customMessage").strip().equals("{http_result}")) {
                    settings.ignore(Pattern.quote(key));
                    statuses.addAll(List.of(codes.split(" *, *")));
                }
            }
        });
        if (!statuses.isEmpty()) {
            uri.text("okStatusCodeRange", "200-299," + String.join(",", statuses));
        }
    }

    private static String variable(ChannelSettings settings, String name, Variables variables) {
        String row = settings.channel.attributes().keySet().stream()
                .filter(key -> key.matches("out\\.vars_\\d+\\.name")
                        && settings.text(key).equals(name))
                .map(key -> key.replace("name", ""))
                .filter(each -> settings.isOn(each + "source"))
                .findFirst()
                .orElse("");
        String path = settings.text(row + "xpath_expression");
        String header = settings.text(row + "header");
        String attribute = header.matches("(?i)|.*(custom|manual).*") ? settings.text(row + "manualHeader") : header;
        return switch (settings.text(row + "source")) {
            case "Manual" ->
                EndpointUri.isSecret(name)
                        ? settings.missing(name, "The secret variable " + name)
                        : Variables.constant(settings.text(row + "manual"));
            case "XPath" -> "{" + variables.add(name, path.startsWith("/") ? path : "/" + path) + "}";
            case "Header" -> "{" + variables.add(name, "attribute:REST/" + attribute) + "}";
            default -> throw new NotCarriedOver("the source of its variable " + name + " is not carried over");
        };
    }

    private static String headers(
            ChannelSettings settings, String table, String names, String values, UnaryOperator<String> substituted) {
        Map<String, String> headers = new TreeMap<>();
        for (Map<String, String> row : settings.table(table)) {
            String name = row.getOrDefault(names, "").strip();
            String value = row.getOrDefault(values, "").strip();
            boolean secret = EndpointUri.isSecret(name)
                    || settings.channel.secretTables().contains(table);
            headers.put(
                    name,
                    secret && !value.matches("(\\w+ )?\\{\\w+}")
                            ? settings.missing(name, "The secret HTTP header " + name)
                            : substituted.apply(value));
        }
        return Variables.lines(headers);
    }

    private static void method(EndpointUri uri, String method) {
        if (!method.matches("GET|POST|PUT|PATCH|DELETE")) {
            throw new NotCarriedOver("its method " + method + " is not carried over");
        }
        if (!method.equals("POST")) {
            uri.text("httpMethod", method);
        }
    }

    private static void proxy(ChannelSettings settings, EndpointUri uri, String host, String port) {
        uri.raw("proxyHost", host.isEmpty() ? settings.missing("proxyHost", "The proxy") : EndpointUri.host(host, ""))
                .text("proxyPort", port.isEmpty() ? "80" : port);
    }

    private static Receiver receiver(String name, EndpointUri uri, Map<String, String> options) {
        Address address = Address.parse(name);
        return new Receiver(
                address.party().name(),
                address.service(),
                "",
                uri.toString(),
                RestFormats.merged(options, Map.of(ReceiverOption.DROP_ATTACHMENTS.key(), "drop")));
    }
}
