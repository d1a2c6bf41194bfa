// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.PartialHeader;
import io.xiheader.routing.Sender;
import java.util.Objects;
import org.apache.camel.Message;

/** Saves what can be saved of a refused message's header. */
public final class RefusedHeaders {

    private RefusedHeaders() {}

    /** The valid fields on the message, and over them those that the failed reader had found. */
    public static XiHeader of(Message message, Throwable failure) {
        XiHeader.Builder header = onMessage(message);
        PartialHeader.of(failure).ifPresent(read -> read.fields().forEach(header::set));
        return header.build();
    }

    /** The same for a source, whose sender counts whatever the message claims. */
    public static XiHeader of(Message message, Throwable failure, Sender source) {
        return from(source, of(message, failure));
    }

    /** The header as that of a message from this source. */
    public static XiHeader from(Sender source, XiHeader read) {
        XiHeader.Builder header = read.toBuilder().sender(source.address());
        return (source.senderInterface().isEmpty() ? header : header.senderInterface(source.senderInterface())).build();
    }

    private static XiHeader.Builder onMessage(Message message) {
        try {
            return XiHeaders.of(message).toBuilder();
        } catch (RuntimeException someAreBad) {
            XiHeader.Builder header = XiHeader.builder();
            for (HeaderField field : HeaderField.ALL) {
                try {
                    header.set(field, Objects.toString(message.getHeader(field.camelHeader()), null));
                } catch (InvalidHeaderException bad) {
                    header.set(field, null);
                }
            }
            return header;
        }
    }
}
