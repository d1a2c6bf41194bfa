// SPDX-License-Identifier: Apache-2.0
package io.xiheader.proxy;

import io.xiheader.component.exchange.XiException;
import io.xiheader.header.XiHeader;

/** The provider answered a call with a fault of its own, in place of a response. */
public final class ApplicationFaultException extends XiException {
    private static final long serialVersionUID = 1L;

    private final transient XiHeader header;
    private final byte[] document;

    ApplicationFaultException(XiHeader header, byte[] document) {
        super(Prospect.PERMANENT, "The receiver answered with an application fault");
        this.header = header;
        this.document = document;
    }

    public XiHeader header() {
        return header;
    }

    /** The fault document, as it came. */
    public byte[] document() {
        return document.clone();
    }
}
