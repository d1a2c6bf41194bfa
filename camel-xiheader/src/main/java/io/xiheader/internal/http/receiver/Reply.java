// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import io.xiheader.content.Part;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * A receiver's answer.
 *
 * @param ok whether its status counts as a success
 */
record Reply(int status, boolean ok, Part body) {
    /**
     * The answer that a producer has left on the exchange, if any.
     *
     * @param checked whether the producer would have thrown for a status that the endpoint does not accept
     */
    static @Nullable Reply on(Exchange exchange, boolean checked) throws IOException {
        Integer status = exchange.getMessage().getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class);
        return status == null || exchange.getException() != null
                ? null
                : new Reply(status, checked || status / 100 == 2, XiDocuments.mainOf(exchange.getMessage()));
    }
}
