// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.Party;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import io.xiheader.internal.text.Sha256;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.RoutingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;

/**
 * What a stored copy remembers of its determination, so that {@link MappingFinder} finds its mappings under rules that
 * have changed since. It holds digests and not endpoints, since an endpoint may hold a password.
 *
 * <p>Stores hold the text form, so neither that nor what goes into a digest may change:
 *
 * <pre>1:entryMatch:entryContent:mapping:responseMapping:faultMapping:flags:party:service</pre>
 *
 * @param entryMatch the digest of its routing entry's match, which survives a new name and a new place in the file
 * @param entryContent the digest of that entry's rules, which tells whether they have changed
 * @param mappingDigests the digest of each of its three mappings; empty where it had none
 * @param byDefault flag {@code d}: it went to a default receiver
 * @param putInOrder flag {@code s}: it was ExactlyOnce before its rule made it ExactlyOnceInOrder
 * @param addressed the receiver that the sender wrote, which the copy's header no longer shows
 */
record CopyReference(
        String entryMatch,
        String entryContent,
        Mappings mappingDigests,
        boolean byDefault,
        boolean putInOrder,
        Address addressed) {
    private static final String VERSION = "1";
    private static final int PARTS = 9;
    private static final int MAX_NAME = 120;

    static String digest(String text) {
        return Sha256.hex(text.getBytes(StandardCharsets.UTF_8), 6);
    }

    static Mappings digests(Mappings mappings) {
        UnaryOperator<String> digest = uri -> uri.isEmpty() || uri.equals(Mappings.NONE) ? "" : digest(uri);
        return mappings.isEmpty()
                ? mappings
                : new Mappings(
                        digest.apply(mappings.request()),
                        digest.apply(mappings.response()),
                        digest.apply(mappings.fault()));
    }

    static CopyReference parse(String text) {
        String[] parts = text.split(":", -1);
        if (parts.length != PARTS || !parts[0].equals(VERSION)) {
            throw new RoutingException(
                    RoutingException.Kind.UNSUPPORTED,
                    "The copy's routing reference '" + Printable.shown(text) + "' was not written by this version");
        }
        return new CopyReference(
                parts[1],
                parts[2],
                new Mappings(parts[3], parts[4], parts[5]),
                parts[6].contains("d"),
                parts[6].contains("s"),
                new Address(Party.named(decode(parts[7])), decode(parts[8])));
    }

    /** Rebuilds the header that the rules saw from the header of its copy. */
    XiHeader original(XiHeader copy) {
        XiHeader.Builder builder = copy.toBuilder().receiver(addressed).receiverInterface(InterfaceName.NONE);
        if (copy.has(HeaderField.ORIGINAL_MESSAGE_ID)) {
            builder.messageId(copy.originalMessageId()).set(HeaderField.ORIGINAL_MESSAGE_ID, null);
        }
        if (putInOrder) {
            builder.qualityOfService(QualityOfService.EXACTLY_ONCE).queueId("");
        }
        return builder.build();
    }

    @Override
    public String toString() {
        return String.join(
                ":",
                VERSION,
                entryMatch,
                entryContent,
                mappingDigests.request(),
                mappingDigests.response(),
                mappingDigests.fault(),
                (byDefault ? "d" : "") + (putInOrder ? "s" : ""),
                encode(addressed.party().name()),
                encode(addressed.service()));
    }

    private static String encode(String name) {
        return name.isEmpty()
                ? name
                : URLEncoder.encode(name.substring(0, Math.min(name.length(), MAX_NAME)), StandardCharsets.UTF_8);
    }

    private static String decode(String name) {
        return URLDecoder.decode(name, StandardCharsets.UTF_8);
    }
}
