// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

import java.io.OutputStream;

/** Takes the mapped document. */
public abstract class OutputPayload {
    public abstract OutputStream getOutputStream();
}
