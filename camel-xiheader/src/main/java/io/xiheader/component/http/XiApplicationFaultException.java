// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.format.xi.Envelope;

/** The receiving application rejected the message. After a synchronous call the exchange holds its fault document. */
public final class XiApplicationFaultException extends XiFaultException {
    private static final long serialVersionUID = 1L;

    public XiApplicationFaultException(Envelope answer, int status) {
        super(Prospect.PERMANENT, answer, status);
    }
}
