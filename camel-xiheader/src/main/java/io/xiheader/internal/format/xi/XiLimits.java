// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.content.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * How much a reader takes in. The defaults lie far above what SAP systems send.
 *
 * @param maxEnvelopeSize bytes of the SOAP envelope, which is held in memory
 * @param maxParts documents in one message
 * @param maxMessageSize bytes of the whole message
 */
public record XiLimits(int maxEnvelopeSize, int maxParts, long maxMessageSize) {
    public static final XiLimits DEFAULT = new XiLimits(2 << 20, 1000, 2L << 30);

    public XiLimits {
        if (maxEnvelopeSize < 1 || maxParts < 1 || maxMessageSize < 1) {
            throw new IllegalArgumentException("maxEnvelopeSize, maxParts and maxMessageSize must be at least 1");
        }
    }

    /** Refuses a message of this many bytes if that is past the limit. */
    public void checkMessageSize(long size) {
        if (size > maxMessageSize) {
            throw past("The message is larger than " + maxMessageSize + " bytes", "maxMessageSize");
        }
    }

    void checkParts(int parts) {
        if (parts > maxParts) {
            throw past("The message has more than " + maxParts + " documents", "maxParts");
        }
    }

    void checkEnvelopeSize(long size) {
        if (size > maxEnvelopeSize) {
            throw past("The envelope is larger than " + maxEnvelopeSize + " bytes", "maxEnvelopeSize");
        }
    }

    /** Reads an envelope, and never much more than the limit. */
    byte[] readEnvelope(InputStream in) throws IOException {
        byte[] xml = BulkInputStream.readAtMost(in, maxEnvelopeSize);
        checkEnvelopeSize(xml.length + (in.read() < 0 ? 0L : 1L));
        return xml;
    }

    private static XiFormatException past(String what, String option) {
        return new XiFormatException(XiFormatException.Kind.TOO_LARGE, what + ", the limit set by " + option);
    }
}
