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

/**
 * What a stored copy remembers of its determination. Message stores hold the text form, so it carries a version.
 *
 * @param match the digest of its entry's match, which survives a new name and a new place in the file
 * @param content the digest of what that entry said
 * @param mappings the digest of each of its three mappings; empty where it had none
 * @param byDefault whether it went to a default receiver
 * @param sequenced whether it was ExactlyOnce before its rule put it in order
 * @param addressed the receiver that the sender wrote, which the copy's header no longer shows
 */
record CopyReference(
        String match, String content, Mappings mappings, boolean byDefault, boolean sequenced, Address addressed) {
    private static final String VERSION = "1";
    private static final int PARTS = 9;
    private static final int MAX_NAME = 120;

    static String digest(String text) {
        return Sha256.hex(text.getBytes(StandardCharsets.UTF_8), 6);
    }

    static Mappings digests(Mappings mappings) {
        return TargetMappings.replaceEach(mappings, endpoint -> endpoint.isEmpty() ? "" : digest(endpoint));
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

    /** The header that the rules saw, as far as the copy's tells it. */
    XiHeader original(XiHeader copy) {
        XiHeader.Builder builder = copy.toBuilder().receiver(addressed).receiverInterface(InterfaceName.NONE);
        if (copy.has(HeaderField.ORIGINAL_MESSAGE_ID)) {
            builder.messageId(copy.originalMessageId()).set(HeaderField.ORIGINAL_MESSAGE_ID, null);
        }
        if (sequenced) {
            builder.qualityOfService(QualityOfService.EXACTLY_ONCE).queueId("");
        }
        return builder.build();
    }

    @Override
    public String toString() {
        return String.join(
                ":",
                VERSION,
                match,
                content,
                mappings.request(),
                mappings.response(),
                mappings.fault(),
                (byDefault ? "d" : "") + (sequenced ? "s" : ""),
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
