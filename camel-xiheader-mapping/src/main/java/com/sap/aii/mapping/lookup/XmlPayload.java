// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

/** A request or answer in XML. */
public class XmlPayload extends Payload {
    XmlPayload(byte[] bytes) {
        super(bytes);
    }
}
