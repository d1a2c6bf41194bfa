// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.internal.text.PercentEncoding;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The paths at which the rules' senders call over HTTP. Immutable. */
public final class PartnerAddresses {
    static final String SOAP = "/XISOAPAdapter/MessageServlet";
    static final String SOAP_IDOC = "/sap/bc/srt/idoc";

    private static final String REST = "/RESTAdapter/";
    private static final Map<String, List<String>> PI_PATHS = Map.of(
            "soap", List.of(SOAP),
            "payload", List.of("/HttpAdapter/HttpMessageServlet", "/sap/xi/adapter_plain"),
            "idoc", List.of("/sap/bc/idoc_xml", SOAP_IDOC));
    private static final Pattern VARIABLE = Pattern.compile("\\{([^{}/]+)}");

    private final Map<String, List<Sender>> byPath = new LinkedHashMap<>();

    /** The most literal first. */
    private final List<Template> templates = new ArrayList<>();

    private record Template(String path, Pattern pattern, List<String> names) {
        static Template of(String path) {
            List<String> literals = List.of(VARIABLE.split(path, -1));
            return new Template(
                    path,
                    Pattern.compile(String.join(
                            "([^/]{1,600})",
                            literals.stream().map(Pattern::quote).toList())),
                    VARIABLE.matcher(path).results().map(each -> each.group(1)).toList());
        }

        int literalLength() {
            return VARIABLE.matcher(path).replaceAll("").length();
        }
    }

    public PartnerAddresses(List<Sender> senders) {
        for (Sender sender : senders) {
            if (sender.callsOverHttp()) {
                pathsOf(sender)
                        .forEach(path -> byPath.computeIfAbsent(withoutFinalSlash(path), key -> new ArrayList<>())
                                .add(sender));
            }
        }
        byPath.keySet().stream()
                .filter(path -> VARIABLE.matcher(path).find())
                .map(Template::of)
                .sorted(Comparator.comparingInt(Template::literalLength).reversed())
                .forEach(templates::add);
    }

    /** What a host must serve. A path that ends in {@code /*} stands for all below it. */
    public List<String> paths() {
        return byPath.keySet().stream().map(PartnerAddresses::served).distinct().toList();
    }

    /** What a request's path and query say. It may be that no sender calls there. */
    public PartnerAddress of(String method, String uri) {
        String[] parts = uri.split("\\?", 2);
        String path = withoutFinalSlash(parts[0]);
        String query = parts.length > 1 ? parts[1] : "";
        PartnerAddress first = null;
        List<Sender> exact = byPath.get(PercentEncoding.decode(path));
        if (exact != null) {
            first = new PartnerAddress(method, path, query, exact, Map.of());
        }
        for (Template template : templates) {
            if (first != null && first.allowsMethod()) {
                break;
            }
            Matcher matcher = template.pattern.matcher(path);
            if (matcher.matches()) {
                Map<String, String> values = new HashMap<>();
                for (int i = 0; i < template.names.size(); i++) {
                    values.put(template.names.get(i), PercentEncoding.decode(matcher.group(i + 1)));
                }
                PartnerAddress found =
                        new PartnerAddress(method, path, query, byPath.getOrDefault(template.path, List.of()), values);
                first = first == null || found.allowsMethod() ? found : first;
            }
        }
        return first == null ? new PartnerAddress(method, path, query, List.of(), Map.of()) : first;
    }

    /** Whether this is one of the addresses of PI's adapters, whatever the rules say. */
    public static boolean isAdapterPath(String path) {
        return isRest(path) || PI_PATHS.values().stream().anyMatch(paths -> paths.contains(withoutFinalSlash(path)));
    }

    static boolean isRest(String path) {
        return path.startsWith(REST);
    }

    private static List<String> pathsOf(Sender sender) {
        String name = sender.senderInterface().isEmpty()
                ? sender.service()
                : sender.senderInterface().name();
        return sender.option(SenderOption.PATH)
                .map(List::of)
                .orElseGet(() -> PI_PATHS.getOrDefault(sender.format(), List.of(REST + name)));
    }

    private static String served(String path) {
        Matcher variable = VARIABLE.matcher(path);
        if (isRest(path)) {
            return REST + "*";
        }
        return variable.find() ? path.substring(0, path.lastIndexOf('/', variable.start()) + 1) + "*" : path;
    }

    private static String withoutFinalSlash(String path) {
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
