// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import org.apache.camel.Exchange;

/** One way in which a message and its header travel. Shared between threads. */
public interface WireForm {
    /** Whether the exchange's message is in this form. Leaves it readable. */
    boolean recognises(Exchange exchange) throws Exception;

    /** Whether {@link #write} puts the attachments into the body. */
    default boolean packsAttachments() {
        return false;
    }

    /** Turns the message into {@code CamelXi*} headers, a payload and attachments. */
    void read(Exchange exchange) throws Exception;

    /** The reverse of {@link #read}. */
    void write(Exchange exchange) throws Exception;
}
