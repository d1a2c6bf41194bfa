// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.soap;

import io.xiheader.content.Documents;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.MessageId;
import org.jspecify.annotations.Nullable;

/**
 * What a plain SOAP message holds.
 *
 * @param id that of SAP's {@code messageId} header block
 * @param notUnderstood the name of a header block that its sender says must be understood, and that is not
 * @param fault the fault, with PI's SystemError as its error if it has one
 * @param documents the main one is the body's element, or the detail of an application's fault
 */
public record SoapMessage(
        SoapVersion version,
        @Nullable MessageId id,
        @Nullable String notUnderstood,
        @Nullable Envelope fault,
        Documents documents) {
    static final String MESSAGE_ID = "http://www.sap.com/webas/640/soap/features/messageId/";
    static final String SOAP_ADAPTER = "http://sap.com/xi/WebService/xi2.0";

    /** Whether this is a fault whose detail is a document of the application. */
    public boolean isApplicationFault() {
        return fault != null && fault.error() == null && documents.main() != null;
    }
}
