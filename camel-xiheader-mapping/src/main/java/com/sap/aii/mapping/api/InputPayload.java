// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.io.InputStream;

/** The document to map. */
public abstract class InputPayload {
    public abstract InputStream getInputStream();
}
