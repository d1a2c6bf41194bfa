// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.lookup;

/** A request that is no text. */
public class BinaryPayload extends Payload {
    BinaryPayload(byte[] bytes) {
        super(bytes);
    }
}
