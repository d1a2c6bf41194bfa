// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;

/** The options and placeholders in the URI of an endpoint. */
public final class Uris {
    private static final Pattern QUERY = Pattern.compile("(?<!\\{\\{)\\?");

    /** A placeholder that is a whole address, host or folder, and is neither optional nor empty by default. */
    private static final Pattern WHOLE_PART = Pattern.compile("(?<![^:/])\\{\\{([^{}?][^{}]*)(?<!:)}}(?![^/])");

    private Uris() {}

    /** Says which key was left empty, if any. It would point an endpoint at the working or the root folder. */
    public static Optional<String> emptyPart(CamelContext context, String written) {
        return WHOLE_PART
                .matcher(QUERY.split(written, 2)[0])
                .results()
                .map(MatchResult::group)
                .filter(placeholder -> isEmpty(context, placeholder))
                .findFirst()
                .map(placeholder ->
                        "the value of " + placeholder + " is empty. Fill it in; for the current folder, write a dot");
    }

    private static boolean isEmpty(CamelContext context, String placeholder) {
        try {
            return context.resolvePropertyPlaceholders(placeholder).isBlank();
        } catch (IllegalArgumentException noValue) {
            return false;
        }
    }

    /** Whether the user has written this option. The endpoint's getters cannot tell that from a default of Camel's. */
    public static boolean hasOption(Endpoint endpoint, String name) {
        return Pattern.compile("(?i)[?&]" + name + "=")
                .matcher(endpoint.getEndpointUri())
                .find();
    }

    /** The endpoint's URI with one more {@code name=value}. */
    public static String withOption(Endpoint endpoint, String option) {
        String uri = endpoint.getEndpointUri();
        return uri + (uri.contains("?") ? "&" : "?") + option;
    }
}
