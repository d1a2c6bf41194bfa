// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

import io.xiheader.header.MessageId;
import io.xiheader.header.TimeSent;
import java.time.Instant;

/**
 * One engine that a message has passed. Values are as that engine wrote them.
 *
 * @param engineType {@code BS} for a business system, {@code IS} for an integration server, {@code AE} for an adapter
 *     engine
 * @param messageId the id that the message had there
 */
public record Hop(
        String timeStamp,
        boolean wasRead,
        String engineType,
        String engine,
        String adapterNamespace,
        String adapter,
        String messageId,
        String info) {

    /** The hop of an integration server that passes the message on in the XI protocol. */
    public static Hop of(String engine, MessageId id, Instant time) {
        return new Hop(
                TimeSent.of(time).text(),
                false,
                "IS",
                engine,
                "http://sap.com/xi/XI/System",
                "XI",
                id.toString(),
                "3.0");
    }
}
