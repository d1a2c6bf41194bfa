// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** A look-up's request or answer. */
public class Payload {
    private final byte[] bytes;

    Payload(byte[] bytes) {
        this.bytes = bytes;
    }

    public InputStream getContent() {
        return new ByteArrayInputStream(bytes);
    }

    byte[] bytes() {
        return bytes;
    }
}
