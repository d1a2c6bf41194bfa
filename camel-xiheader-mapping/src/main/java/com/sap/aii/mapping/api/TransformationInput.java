// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** What a Java mapping reads. */
public abstract class TransformationInput {
    public abstract InputPayload getInputPayload();

    public abstract InputHeader getInputHeader();

    public abstract InputParameters getInputParameters();

    public abstract InputAttachments getInputAttachments();

    public abstract DynamicConfiguration getDynamicConfiguration();
}
