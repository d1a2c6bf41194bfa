// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.header.XiHeader;
import java.util.List;
import java.util.Map;

/**
 * A message as one receiver gets it.
 *
 * @param header with its own id, the receiver under the identifier that it expects, and the receiver's interface
 * @param receiver the receiver's own name: {@code SERVICE} or {@code PARTY/SERVICE}
 * @param reference an opaque text to store with the copy, from which its mappings are found again; it holds no endpoint
 * @param entry the name of the routing entry that chose the receiver; empty if none did
 * @param search the values that the message has for that entry's search keys
 */
public record Copy(XiHeader header, String receiver, String reference, String entry, Map<String, List<String>> search) {
    public Copy(XiHeader header, String receiver, String reference, String entry) {
        this(header, receiver, reference, entry, Map.of());
    }
}
