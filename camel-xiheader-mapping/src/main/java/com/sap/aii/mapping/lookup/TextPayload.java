// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

/** A request in plain text. */
public class TextPayload extends Payload {
    TextPayload(byte[] bytes) {
        super(bytes);
    }
}
