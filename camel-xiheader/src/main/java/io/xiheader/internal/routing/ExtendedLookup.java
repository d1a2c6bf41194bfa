// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.DynamicConfiguration;
import java.util.function.Function;

/** Calls the endpoints of extended determinations for one message, and knows what they did to its attributes. */
public interface ExtendedLookup extends Function<String, byte[]> {
    /** The message's dynamic configuration after the calls so far. */
    DynamicConfiguration attributes();
}
