// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import java.util.regex.Pattern;
import org.apache.camel.Endpoint;

/** Tells an option that a user chose from a default of Camel's, which an endpoint's getters cannot. */
public final class Uris {
    private Uris() {}

    /** Whether the user has written this option in the endpoint's URI. */
    public static boolean hasOption(Endpoint endpoint, String name) {
        return Pattern.compile("(?i)[?&]" + name + "=")
                .matcher(endpoint.getEndpointUri())
                .find();
    }
}
