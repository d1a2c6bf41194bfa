// SPDX-License-Identifier: Apache-2.0
package com.sap.aii.mapping.api;

/** What a Java mapping writes. */
public abstract class TransformationOutput {
    public abstract OutputPayload getOutputPayload();

    public abstract OutputHeader getOutputHeader();

    public abstract OutputParameters getOutputParameters();

    public abstract OutputAttachments getOutputAttachments();

    /** Does nothing: attachments stay with the message unless the mapping removes them. */
    public void copyInputAttachments() {}
}
