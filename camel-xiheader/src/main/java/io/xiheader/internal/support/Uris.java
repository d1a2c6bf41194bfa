// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import java.util.regex.Pattern;
import org.apache.camel.Endpoint;

/** The options in the URI of an endpoint. */
public final class Uris {
    private Uris() {}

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
