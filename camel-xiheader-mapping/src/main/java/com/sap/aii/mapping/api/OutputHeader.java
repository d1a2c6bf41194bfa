// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** What a mapping can say about its result. */
public abstract class OutputHeader {
    public abstract void setContentType(String contentType);
}
