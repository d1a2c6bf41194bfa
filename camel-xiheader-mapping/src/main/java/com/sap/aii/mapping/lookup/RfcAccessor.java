// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

/** Calls a function module, with request and answer in RFC's XML form. */
public final class RfcAccessor {
    private final SystemAccessor system;

    RfcAccessor(Channel channel) {
        system = new SystemAccessor(channel);
    }

    public XmlPayload call(XmlPayload request) throws LookupException {
        return (XmlPayload) system.call(request);
    }

    /** Does nothing: the connection is the endpoint's. */
    public void close() throws LookupException {}
}
