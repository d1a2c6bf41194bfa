// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.codec.ByteCodec;
import io.xiheader.internal.queue.codec.ValueCodec;
import io.xiheader.queue.Copy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of a copy's header, rules and values. The rest of a {@link Copy} is in its {@link CopyRow}. */
public final class CopyCodec {
    public static final int MAX_BYTES = 4 << 20;

    /** A field's tag is its place here, so this list never changes. Any other field is stored with its name. */
    private static final List<HeaderField> TAGGED =
            Stream.of("""
            MessageClass VersionMajor VersionMinor ProcessingMode MessageId RefToMessageId ConversationId TimeSent
            Interface InterfaceNamespace SenderParty SenderPartyAgency SenderPartyScheme SenderService
            ReceiverParty ReceiverPartyAgency ReceiverPartyScheme ReceiverService QualityOfService QueueId
            SystemAckRequested SystemErrorAckRequested ApplicationAckRequested ApplicationErrorAckRequested
            ReceiverInterface ReceiverInterfaceNamespace OriginalMessageId""".split("\\s")).map(CopyCodec::field).toList();

    private static final int[] TAGS =
            HeaderField.ALL.stream().mapToInt(TAGGED::indexOf).toArray();
    private static final int NAMED = -1;
    private static final int END = -2;

    private CopyCodec() {}

    public static byte[] write(Copy copy) {
        ByteCodec.Out out = new ByteCodec.Out(512);
        writeHeader(out, copy.header());
        writeTime(out, copy.notBefore());
        writeTime(out, copy.expiresAt());
        out.text(copy.exceptionQueue()).text(copy.routingEntry()).text(copy.priorityRule());
        ValueCodec.writeAll(out, copy.values());
        if (out.size() > MAX_BYTES) {
            throw new IllegalArgumentException("The headers take " + out.size() + " bytes, but at most " + MAX_BYTES
                    + " can be stored. Put large data into the body or an attachment");
        }
        return out.toArray();
    }

    public static Copy read(byte[] envelope, CopyRow row) {
        ByteCodec.In in = new ByteCodec.In(envelope);
        XiHeader header = readHeader(in);
        Instant notBefore = readTime(in);
        Instant expiresAt = readTime(in);
        return new Copy(
                header,
                row.lane().receiver(),
                row.priority(),
                notBefore,
                row.ends() == CopyRow.NEVER ? null : expiresAt, // a restart removes the expiry from the row alone
                in.text(),
                in.text(),
                in.text(),
                ValueCodec.readAll(in));
    }

    public static XiHeader readHeader(byte[] envelope) {
        return readHeader(new ByteCodec.In(envelope));
    }

    private static void writeHeader(ByteCodec.Out out, XiHeader header) {
        for (int i = 0; i < TAGS.length; i++) {
            HeaderField field = HeaderField.ALL.get(i);
            if (header.has(field)) {
                out.number(TAGS[i]);
                if (TAGS[i] == NAMED) {
                    out.text(field.parameter());
                }
                out.text(header.get(field));
            }
        }
        out.number(END);
        List<Address> several = header.receivers().size() > 1 ? header.receivers() : List.of();
        out.number(several.size());
        for (Address receiver : several) {
            Party party = receiver.party();
            out.text(party.name()).text(party.agency()).text(party.scheme()).text(receiver.service());
        }
        Map<String, String> dynamic = header.dynamicConfiguration().asMap();
        out.number(dynamic.size());
        dynamic.forEach((key, value) -> out.text(key).text(value));
    }

    private static XiHeader readHeader(ByteCodec.In in) {
        XiHeader.Builder header = XiHeader.builder();
        for (int tag = in.count(); tag != END; tag = in.count()) {
            header.set(tag == NAMED ? field(in.text()) : TAGGED.get(tag), in.text());
        }
        List<Address> several = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            several.add(new Address(new Party(in.text(), in.text(), in.text()), in.text()));
        }
        if (!several.isEmpty()) {
            header.receivers(several);
        }
        Map<String, String> dynamic = new LinkedHashMap<>();
        for (int i = in.count(); i > 0; i--) {
            dynamic.put(in.text(), in.text());
        }
        return header.dynamicConfiguration(DynamicConfiguration.of(dynamic)).build();
    }

    private static void writeTime(ByteCodec.Out out, @Nullable Instant time) {
        out.text(time == null ? "" : time.toString());
    }

    private static @Nullable Instant readTime(ByteCodec.In in) {
        String text = in.text();
        return text.isEmpty() ? null : Instant.parse(text);
    }

    private static HeaderField field(String name) {
        return HeaderField.byName(name).orElseThrow();
    }
}
