// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import org.apache.camel.Exchange;

/** Hands copies to one receiver's endpoint, in the way that its kind of endpoint needs. Shared between threads. */
public interface Outlet {
    /** Whether attachments reach the receiver this way. */
    boolean carriesAttachments();

    /**
     * Sends the copy, and returns once the receiver has it for good. A synchronous call's exchange is InOut, and holds
     * the response afterwards. A failure is thrown, or left on the exchange.
     */
    void send(Exchange copy) throws Exception;
}
