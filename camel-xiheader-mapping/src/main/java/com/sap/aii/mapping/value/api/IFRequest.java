// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.value.api;

/** Asks what a value is called elsewhere. */
public interface IFRequest {
    IFIdentifier getSource();

    IFIdentifier getTarget();

    String getSourceValue();
}
