// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;

/**
 * Gives each part of a {@code split()} an id of its own. The parts inherit the whole message's id, under which the queue
 * and every XI receiver would take all but the first for repeats. The id follows from the part's position, so a message
 * that comes again makes the same ones.
 */
final class SplitParts {
    private static final String PROPERTY = "CamelXiSplitPart";

    private SplitParts() {}

    static void remember(Exchange created) {
        Object index = created.getProperty(ExchangePropertyKey.SPLIT_INDEX);
        Object id = index == null ? null : created.getMessage().getHeader(XiHeaderConstants.MESSAGE_ID);
        if (id != null) {
            String outer = created.getProperty(PROPERTY) instanceof Position position ? position.path : "";
            created.setProperty(PROPERTY, new Position(id.toString().strip(), outer + "/" + index));
        }
    }

    static XiHeader identify(Exchange exchange, XiHeader header) {
        if (exchange.getProperty(PROPERTY) instanceof Position position
                && header.get(HeaderField.MESSAGE_ID).equals(position.inheritedId)) {
            return header.toBuilder()
                    .originalMessageId(header.originalMessageId())
                    .messageId(MessageId.derivedFrom("part", header.messageId().normalized(), position.path))
                    .build();
        }
        return header;
    }

    private record Position(String inheritedId, String path) {}
}
