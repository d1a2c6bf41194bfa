// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import static io.xiheader.internal.queue.Messages.documents;
import static io.xiheader.internal.queue.Messages.header;
import static io.xiheader.internal.queue.Messages.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DigestTest {
    private static final XiHeader HEADER = header("m");
    private static final Address A = Address.ofService("A");
    private static final Address B = Address.ofService("B");

    private static Part part(String contentId, String text) {
        return new Part("scan", "text/plain", "", contentId, documents(text).payload());
    }

    private static Digest of(XiHeader.Builder header, String status) throws IOException {
        return Digest.of(header.build(), status, documents("order"));
    }

    @Test
    void whatAResendMayChangeDoesNotCount() throws IOException {
        XiHeader first = HEADER.toBuilder().receivers(List.of(A, B)).build().completed();
        XiHeader resent = header("n").toBuilder()
                .receivers(List.of(B, A))
                .conversationId("c")
                .build();

        assertThat(Digest.of(first, "", new Documents(part("1", "order"), List.of(part("2", "x"), part("3", "y")))))
                .isEqualTo(Digest.of(
                        resent, "OK", new Documents(part("4", "order"), List.of(part("5", "y"), part("6", "x")))));
    }

    @Test
    void everyOtherDifferenceCounts() throws IOException {
        assertThat(List.of(
                        of(HEADER.toBuilder(), ""),
                        of(
                                HEADER.toBuilder()
                                        .senderInterface(new InterfaceName("Invoice_Out", "urn:example:orders")),
                                ""),
                        of(HEADER.toBuilder().senderInterface(new InterfaceName("Order_Out", "urn:other")), ""),
                        of(HEADER.toBuilder().receiver(A), ""),
                        of(HEADER.toBuilder().receiver(B), ""),
                        of(HEADER.toBuilder().receivers(List.of(A, B)), ""),
                        of(HEADER.toBuilder().refToMessageId(id("request")), ""),
                        of(HEADER.toBuilder().messageClass(AckKind.SYSTEM.messageClass()), "OK"),
                        of(HEADER.toBuilder().messageClass(AckKind.SYSTEM.messageClass()), "Error"),
                        of(HEADER.toBuilder().messageClass(AckKind.APPLICATION.messageClass()), "OK"),
                        Digest.of(HEADER, "", documents("order ")),
                        Digest.of(HEADER, "", new Documents(null, List.of(part("", "order")))),
                        Digest.of(HEADER, "", new Documents(part("", "ord"), List.of(part("", "er")))),
                        Digest.of(HEADER, "", new Documents(part("", "er"), List.of(part("", "ord")))),
                        Digest.of(
                                HEADER, "", new Documents(part("", "er"), List.of(part("", "ord"), part("", "ord"))))))
                .doesNotHaveDuplicates();
    }

    /** Stores hold these values, so a change would turn every repeat into a conflict. */
    @Test
    void theFormulaStaysAsItIs() throws IOException {
        assertThat(of(HEADER.toBuilder().receiver(A), "") + " " + Digest.ofPlace("/1"))
                .isEqualTo("488e23e74c6b35c72ec9afdbae931460 -2601097260541890526");
    }
}
