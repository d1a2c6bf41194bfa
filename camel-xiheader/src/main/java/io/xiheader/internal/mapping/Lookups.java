// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import java.util.List;
import java.util.Map;

/** Calls to other systems from within a mapping. Each of PI's channels stands for an endpoint that the user names. */
public interface Lookups {
    /** Sends a document, such as an RFC's XML, and gives the answer. */
    byte[] call(String channel, byte[] request);

    /** Runs an SQL query, and gives its rows by column name. */
    List<Map<String, Object>> query(String channel, String sql);
}
