// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Where a mapping's look-ups start. */
public final class LookupService {
    private LookupService() {}

    public static Channel getChannel(String service, String channel) throws LookupException {
        return new Channel(channel);
    }

    public static Channel getChannel(String party, String service, String channel) throws LookupException {
        return new Channel(channel);
    }

    public static Channel getChannel(String agency, String scheme, String party, String service, String channel)
            throws LookupException {
        return new Channel(channel);
    }

    public static RfcAccessor getRfcAccessor(Channel channel) throws LookupException {
        return new RfcAccessor(channel);
    }

    public static SystemAccessor getSystemAccessor(Channel channel) throws LookupException {
        return new SystemAccessor(channel);
    }

    public static DataBaseAccessor getDataBaseAccessor(Channel channel) throws LookupException {
        return new DataBaseAccessor(channel);
    }

    public static XmlPayload getXmlPayload(InputStream content) {
        return new XmlPayload(read(content));
    }

    public static TextPayload getTextPayload(InputStream content, String encoding) {
        return new TextPayload(read(content));
    }

    public static BinaryPayload getBinaryPayload(InputStream content) {
        return new BinaryPayload(read(content));
    }

    private static byte[] read(InputStream content) {
        try {
            return content.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
