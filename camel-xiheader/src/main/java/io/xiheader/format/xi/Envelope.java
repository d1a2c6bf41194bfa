// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

import io.xiheader.header.AckKind;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the SOAP envelope of an XI message says.
 *
 * @param header absent in a bare SOAP fault, and in a pasted fragment without header fields
 * @param hops the engines that the message has passed, oldest first
 * @param otherBlocks the header blocks that are not modelled, each as XML that declares its own namespaces
 * @param manifest the documents that the envelope lists. A writer makes its own from the documents.
 */
public record Envelope(
        @Nullable XiHeader header,
        @Nullable Ack ack,
        @Nullable XiError error,
        @Nullable SoapFault fault,
        List<Hop> hops,
        List<String> otherBlocks,
        List<ManifestEntry> manifest) {

    /** The namespace of the XI header blocks. */
    public static final String NAMESPACE = "http://sap.com/xi/XI/Message/30";

    public Envelope {
        hops = List.copyOf(hops);
        otherBlocks = List.copyOf(otherBlocks);
        manifest = List.copyOf(manifest);
    }

    public static Envelope of(XiHeader header) {
        return new Envelope(header, null, null, null, List.of(), List.of(), List.of());
    }

    /** A SOAP fault with this error as its detail. */
    public static Envelope fault(String faultCode, XiError error) {
        SoapFault fault = new SoapFault(faultCode, error.text(), NAMESPACE);
        return new Envelope(null, null, error, fault, List.of(), List.of(), List.of());
    }

    public Envelope withAck(@Nullable Ack other) {
        return new Envelope(header, other, error, fault, hops, otherBlocks, manifest);
    }

    public Envelope withError(@Nullable XiError other) {
        return new Envelope(header, ack, other, fault, hops, otherBlocks, manifest);
    }

    public Envelope withHops(List<Hop> others) {
        return new Envelope(header, ack, error, fault, others, otherBlocks, manifest);
    }

    public Envelope withOtherBlocks(List<String> others) {
        return new Envelope(header, ack, error, fault, hops, others, manifest);
    }

    /** Whether this reports a failure, in any of the shapes that SAP systems use. */
    public boolean isFailure() {
        return fault != null
                || error != null
                || (ack != null && ack.status() == Ack.Status.ERROR)
                || (header != null
                        && (header.messageClass() == MessageClass.SYSTEM_ERROR
                                || header.messageClass() == MessageClass.APPLICATION_ERROR));
    }

    /** Whether this reports a failure that its sender goes on trying to overcome. */
    public boolean isTransientFailure() {
        if (ack != null && !ack.category().isEmpty()) {
            return isFailure() && ack.category().equalsIgnoreCase(Ack.TRANSIENT);
        }
        return error != null && error.retry().equals("A");
    }

    /** The acknowledgments that this says will not come: those that it flags, or all if only its status says so. */
    public Set<AckKind> notSupported() {
        if (ack == null) {
            return Set.of();
        }
        return ack.notSupported().isEmpty() && ack.status() == Ack.Status.NOT_SUPPORTED
                ? EnumSet.allOf(AckKind.class)
                : ack.notSupported();
    }

    /** What failed, on one short line. */
    public String failureSummary() {
        if (error != null) {
            return error.summary();
        }
        return fault == null ? "no reason given" : Printable.shown(fault.code() + ": " + fault.text());
    }

    /**
     * The header, for callers that have no use for a bare fault.
     *
     * @throws XiFormatException if there is none
     */
    public XiHeader requireHeader() {
        if (header == null) {
            throw new XiFormatException(
                    XiFormatException.Kind.NOT_XI,
                    isFailure()
                            ? "This is a fault and no message: " + failureSummary()
                            : "The envelope has no Main header block");
        }
        return header;
    }
}
