// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.text.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What tells a repeat from another message under the same id: a hash of all that a resend must not change. That is the
 * sender's interface, the named receivers, the message class, the message that it refers to, an acknowledgment's status
 * and the documents' bytes. Content ids and the order of attachments do not count. The formula is part of the store's
 * format.
 */
public final class Digest {
    /** For a message whose id alone identifies it. */
    public static final Digest NONE = new Digest(new byte[1], new byte[1]);

    private static final int KEPT_BYTES = 16;

    private final byte[] whole;
    private final byte[] documents;

    private Digest(byte[] whole, byte[] documents) {
        this.whole = whole;
        this.documents = documents;
    }

    /** Reads the documents as streams. {@code ackStatus} counts only for an acknowledgment. */
    public static Digest of(XiHeader header, String ackStatus, Documents documents) throws IOException {
        MessageDigest hash = Sha256.newDigest();
        ByteCodec.Out content = new ByteCodec.Out(256)
                .text(header.get(HeaderField.INTERFACE))
                .text(header.get(HeaderField.INTERFACE_NAMESPACE))
                .bytes(hash(hash, documents.payload()));
        List<byte[]> attachments = new ArrayList<>();
        for (Part attachment : documents.attachments()) {
            attachments.add(hash(hash, attachment.content()));
        }
        attachments.sort(Arrays::compare);
        attachments.forEach(content::bytes);
        byte[] ofDocuments = hash.digest(content.toArray());

        ByteCodec.Out all = new ByteCodec.Out(256)
                .bytes(ofDocuments)
                .text(header.messageClass().toString())
                .text(header.refToMessageId().map(MessageId::normalized).orElse(""))
                .text(
                        header.messageClass().isAcknowledgment()
                                ? ackStatus.strip().toLowerCase(Locale.ROOT)
                                : "");
        header.receivers().stream().map(Digest::bytes).sorted(Arrays::compare).forEach(all::bytes);
        return new Digest(Arrays.copyOf(hash.digest(all.toArray()), KEPT_BYTES), ofDocuments);
    }

    /** The hash under which a place is stored; 0 for the empty one. */
    public static long ofPlace(String place) {
        return place.isEmpty()
                ? 0
                : ByteBuffer.wrap(Sha256.newDigest()
                                .digest(new ByteCodec.Out(64).text(place).toArray()))
                        .getLong();
    }

    /** Whether interface and documents are the same, which is all that a format 1 store can tell. */
    public boolean hasSameDocuments(Digest other) {
        return Arrays.equals(documents, other.documents);
    }

    public byte[] bytes() {
        return whole.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Digest that && Arrays.equals(whole, that.whole);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(whole);
    }

    /** In hexadecimal. Ids are derived from this, so it never changes. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(whole);
    }

    private static byte[] bytes(Address receiver) {
        Party party = receiver.party();
        return new ByteCodec.Out(64)
                .text(party.name())
                .text(party.agency())
                .text(party.scheme())
                .text(receiver.service())
                .toArray();
    }

    private static byte[] hash(MessageDigest hash, Content content) throws IOException {
        try (InputStream in = content.open()) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), hash));
        }
        return hash.digest();
    }
}
