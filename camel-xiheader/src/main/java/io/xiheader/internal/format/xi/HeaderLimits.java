// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.Address;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.Party;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How large a header may be when a message comes in. SAP's longest field, the namespace, has 255 characters. The
 * header's own types have no such limits, so that whatever a store holds can be read and delivered.
 */
public final class HeaderLimits {
    private static final int MAX_FIELD = 1024;
    private static final int MAX_DESCRIPTION = 4096;
    private static final int MAX_RECEIVERS = 1000;
    private static final int MAX_RECORDS = 1000;
    private static final int MAX_DYNAMIC_CONFIGURATION = 64 << 10;
    private static final int MAX_HOPS = 100;

    private static final int JOURNAL_FIELD = 255;
    private static final int JOURNAL_ITEMS = 20;
    private static final String CUT = "...";

    private HeaderLimits() {}

    /** Throws an {@link XiFormatException} if anything in the envelope is past its limit. */
    public static void check(Envelope envelope) {
        if (envelope.header() != null) {
            check(envelope.header());
        }
        checkCount("The hop list", envelope.hops().size(), "hops", MAX_HOPS);
        for (Hop hop : envelope.hops()) {
            checkFields(
                    "A value in the hop list",
                    hop.timeStamp(),
                    hop.engineType(),
                    hop.engine(),
                    hop.adapterNamespace(),
                    hop.adapter(),
                    hop.messageId(),
                    hop.info());
        }
        for (ManifestEntry entry : envelope.manifest()) {
            checkFields("A value in the manifest", entry.contentId(), entry.type());
            checkDocument(entry.name(), entry.description());
        }
        if (envelope.ack() != null) {
            checkFields("Ack/Category", envelope.ack().category());
        }
    }

    /** Throws an {@link XiFormatException} if anything in the header is past its limit. */
    public static void check(XiHeader header) {
        for (HeaderField field : HeaderField.ALL) {
            checkLength(field.parameter(), header.get(field), MAX_FIELD);
        }
        if (!header.has(HeaderField.RECEIVER_SERVICE)) {
            checkCount("The message", header.receivers().size(), "receivers", MAX_RECEIVERS);
            for (Address receiver : header.receivers()) {
                Party party = receiver.party();
                checkFields("A receiver's name", receiver.service(), party.name(), party.agency(), party.scheme());
            }
        }
        if (!header.dynamicConfiguration().isEmpty()) {
            Map<String, String> records = header.dynamicConfiguration().asMap();
            checkCount("The dynamic configuration", records.size(), "records", MAX_RECORDS);
            long length = 0;
            for (Map.Entry<String, String> each : records.entrySet()) {
                length += each.getKey().length() + each.getValue().length();
            }
            checkCount("The dynamic configuration", length, "characters", MAX_DYNAMIC_CONFIGURATION);
        }
    }

    /** Throws an {@link XiFormatException} if what a sender says of a document is past its limit. */
    public static void checkDocument(String name, String description) {
        checkLength("A document's name", name, MAX_FIELD);
        checkLength("A document's description", description, MAX_DESCRIPTION);
    }

    /** The header as the journal keeps it: enough to recognise the message by, however large it was. */
    public static XiHeader cut(XiHeader header) {
        XiHeader.Builder kept = header.toBuilder();
        if (header.receivers().size() > 1) {
            kept.receivers(header.receivers().stream()
                    .limit(JOURNAL_ITEMS)
                    .map(HeaderLimits::cut)
                    .toList());
        }
        header.fields().forEach((field, value) -> {
            try {
                kept.set(field, cut(value));
            } catch (InvalidHeaderException notPlainText) {
                kept.set(field, null);
            }
        });
        Map<String, String> records = new LinkedHashMap<>();
        for (DynamicConfiguration.Attribute each : header.dynamicConfiguration().attributes()) {
            if (records.size() < JOURNAL_ITEMS) {
                records.put(DynamicConfiguration.key(cut(each.namespace()), cut(each.name())), cut(each.value()));
            }
        }
        return kept.dynamicConfiguration(DynamicConfiguration.of(records)).build();
    }

    private static Address cut(Address address) {
        Party party = address.party();
        return new Address(
                new Party(cut(party.name()), cut(party.agency()), cut(party.scheme())), cut(address.service()));
    }

    private static String cut(String value) {
        if (value.length() <= JOURNAL_FIELD) {
            return value;
        }
        int end = JOURNAL_FIELD - CUT.length();
        return value.substring(0, Character.isLowSurrogate(value.charAt(end)) ? end - 1 : end) + CUT;
    }

    private static void checkFields(String what, String... values) {
        for (String value : values) {
            checkLength(what, value, MAX_FIELD);
        }
    }

    private static void checkLength(String what, String value, int limit) {
        if (value.length() > limit) {
            checkCount(what + " ('" + Printable.shown(value, 40) + "')", value.length(), "characters", limit);
        }
    }

    private static void checkCount(String what, long count, String unit, int limit) {
        if (count > limit) {
            throw new XiFormatException(
                    XiFormatException.Kind.TOO_LARGE,
                    what + " has " + count + " " + unit + "; at most " + limit + " are accepted");
        }
    }
}
