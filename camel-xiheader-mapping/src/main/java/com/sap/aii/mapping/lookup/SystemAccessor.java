// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;

/** Sends a document to a channel's system, and waits for the answer. */
public final class SystemAccessor {
    private final Channel channel;

    SystemAccessor(Channel channel) {
        this.channel = channel;
    }

    public Payload call(Payload request) throws LookupException {
        try {
            return new XmlPayload(MappingRun.current().lookups().call(channel.getChannelName(), request.bytes()));
        } catch (MappingException e) {
            throw new LookupException(e.getMessage(), e);
        }
    }

    /** Does nothing: PI's own adapters only log it. */
    public void setOperationName(String name) {}

    /** Does nothing: PI's own adapters only log it. */
    public void setOperationNamespace(String namespace) {}

    /** Does nothing: the connection is the endpoint's. */
    public void close() throws LookupException {}
}
