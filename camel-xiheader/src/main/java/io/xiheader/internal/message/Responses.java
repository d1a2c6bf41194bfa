// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import org.apache.camel.Message;

/** The header of the response to a synchronous call. */
public final class Responses {
    private Responses() {}

    /**
     * Makes the message the response to this request. A provider that knows nothing of XI leaves the request's header
     * on its answer, or none; one that does may have set the class, or a whole header, which is kept.
     */
    public static XiHeader answering(XiHeader request, Message answer) {
        XiHeader found = XiHeaders.of(answer);
        boolean ownHeader =
                found.has(HeaderField.MESSAGE_ID) && !found.messageId().equals(request.messageId());
        XiHeader.Builder response = (ownHeader ? found : request.response()).toBuilder();
        if (!ownHeader) {
            response.dynamicConfiguration(found.dynamicConfiguration());
            answer.removeHeader(XiHeaderConstants.HEADER_BLOCKS);
        }
        XiHeader header = response.messageClass(
                        isFault(answer) ? MessageClass.APPLICATION_ERROR : MessageClass.APPLICATION_RESPONSE)
                .refToMessageId(request.originalMessageId())
                .build()
                .completed();
        XiHeaders.set(answer, header);
        return header;
    }

    /** Whether the message is an application's fault, in place of a response. */
    public static boolean isFault(Message answer) {
        return XiHeaders.field(answer, HeaderField.MESSAGE_CLASS).equals(MessageClass.APPLICATION_ERROR.toString());
    }
}
