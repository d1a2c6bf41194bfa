// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.SafeCopyProperty;
import org.jspecify.annotations.Nullable;

/**
 * The id that a part of a split was given, and the ids that it had before. An aggregation strategy can make the part's
 * message the whole's again. This note comes along, so that the whole can take back its own id.
 *
 * @param exchangeId that of the part
 * @param outer the note that the part had before, if it is a part of a part
 */
record PartId(
        String exchangeId,
        String id,
        String wholeId,
        @Nullable Object wholeOriginalId,
        @Nullable PartId outer) implements SafeCopyProperty {
    private static final String KEY = "CamelXiPartId";

    /** The header of the part at this position. The message still has the whole's. */
    static XiHeader give(Exchange exchange, XiHeader whole, String position) {
        XiHeader part = whole.toBuilder()
                .originalMessageId(whole.originalMessageId())
                .messageId(MessageId.derivedFrom("part", whole.messageId().normalized(), position))
                .build();
        PartId note = new PartId(
                exchange.getExchangeId(),
                part.get(HeaderField.MESSAGE_ID),
                whole.get(HeaderField.MESSAGE_ID),
                exchange.getMessage().getHeader(XiHeaderConstants.ORIGINAL_MESSAGE_ID),
                on(exchange));
        exchange.getExchangeExtension().setSafeCopyProperty(KEY, note);
        return part;
    }

    /** Undoes the ids of parts that the lineage is not in. The message is the exchange's, or made from that. */
    static void takeBack(Exchange exchange, Message message, Lineage lineage) {
        PartId note = on(exchange);
        while (note != null && lineage.find(note.exchangeId) == null) {
            if (note.id.equals(message.getHeader(XiHeaderConstants.MESSAGE_ID))) {
                message.setHeader(XiHeaderConstants.MESSAGE_ID, note.wholeId);
                XiHeaders.setOrRemove(message, XiHeaderConstants.ORIGINAL_MESSAGE_ID, note.wholeOriginalId);
            }
            note = note.outer;
            exchange.getExchangeExtension().setSafeCopyProperty(KEY, note);
        }
    }

    /** Once the arrival has ended, a part's message is a message like any other. */
    static void forget(Exchange exchange) {
        exchange.getExchangeExtension().setSafeCopyProperty(KEY, null);
    }

    private static @Nullable PartId on(Exchange exchange) {
        return exchange.getExchangeExtension().getSafeCopyProperty(KEY, PartId.class);
    }

    @Override
    public SafeCopyProperty safeCopy() {
        return this;
    }
}
