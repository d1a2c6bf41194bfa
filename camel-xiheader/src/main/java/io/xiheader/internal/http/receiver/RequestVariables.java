// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.text.PercentEncoding;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;

/** The values of one copy for each {@code {name}} in its receiver's path, query and headers. A value stays text. */
public final class RequestVariables {
    private static final String PROPERTY = "CamelXiRequestVariables";
    private static final Pattern VARIABLE = Pattern.compile("(?i)(?:\\{|%7B)([\\w.-]+)(?:}|%7D)");

    private final Map<String, String> values;

    private RequestVariables(Map<String, String> values) {
        this.values = values;
    }

    /** Reads all of the receiver's variables while the payload is still XML. */
    public static void read(Exchange copy, Receiver receiver, UnaryOperator<String> valueByName) {
        Map<String, String> values = new HashMap<>();
        receiver.option(ReceiverOption.VARIABLES)
                .ifPresent(all -> all.keySet().forEach(name -> values.put(name, valueByName.apply(name))));
        copy.setProperty(PROPERTY, new RequestVariables(values));
    }

    static RequestVariables of(Exchange copy) {
        return copy.getProperty(PROPERTY) instanceof RequestVariables read ? read : new RequestVariables(Map.of());
    }

    /** Has camel-http call the address with its variables filled in. The host is never one. */
    void address(Exchange copy, URI address) {
        if (values.isEmpty()) {
            return;
        }
        copy.getMessage()
                .setHeader(
                        Exchange.HTTP_URI,
                        address.getScheme() + "://" + address.getRawAuthority()
                                + filled(address.getRawPath(), RequestVariables::segment));
        if (address.getRawQuery() != null) {
            copy.getMessage()
                    .setHeader(
                            Exchange.HTTP_QUERY,
                            filled(address.getRawQuery(), (name, value) -> PercentEncoding.encode(value)));
        }
    }

    String header(String text) {
        return filled(text, (name, value) -> {
            if (value.chars().anyMatch(c -> Character.isISOControl(c) || c > 0xFF)) {
                throw new XiException(Prospect.PERMANENT, "No HTTP header can hold the value of the variable " + name);
            }
            return value;
        });
    }

    private String filled(String text, BinaryOperator<String> escape) {
        return VARIABLE.matcher(text).replaceAll(found -> {
            String value = values.get(found.group(1));
            return Matcher.quoteReplacement(value == null ? found.group() : escape.apply(found.group(1), value));
        });
    }

    // Some servers decode a slash before they resolve the dots.
    private static String segment(String name, String value) {
        if (value.matches("(?s)(.*[/\\\\])?\\.\\.?([/\\\\;].*)?")) {
            throw new XiException(Prospect.PERMANENT, "The value of the variable " + name + " would change the path");
        }
        return PercentEncoding.encode(value);
    }
}
