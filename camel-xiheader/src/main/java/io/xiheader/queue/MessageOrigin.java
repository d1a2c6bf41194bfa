// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a message came in. What is not known is empty.
 *
 * @param login the one that the server had verified
 * @param address the caller's network address, or the endpoint at which a route handed the message in
 * @param file the name of the file that a source took
 */
public record MessageOrigin(String login, String address, String file) {

    public static final MessageOrigin UNKNOWN = new MessageOrigin("", "", "");

    /** Such as {@code login web, address 10.0.0.7}. */
    @Override
    public String toString() {
        return Stream.of(Map.entry("login ", login), Map.entry("address ", address), Map.entry("file ", file))
                .filter(part -> !part.getValue().isEmpty())
                .map(part -> part.getKey() + part.getValue())
                .collect(Collectors.joining(", "));
    }
}
