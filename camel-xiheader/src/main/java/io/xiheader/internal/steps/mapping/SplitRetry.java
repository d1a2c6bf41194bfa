// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has a retry go on with the split that an earlier attempt has begun. A mapping can give another result each time, through
 * a look-up or a time stamp, and the parts of two results do not add up to the message.
 */
public final class SplitRetry {
    private static final Logger LOG = LoggerFactory.getLogger(SplitRetry.class);

    private SplitRetry() {}

    /** Puts the kept result in place of the mapping's new one if need be, and tells whether it has. */
    public static boolean resume(SubExchange branch, SentParts progress) throws IOException {
        XiHeader header = XiHeaders.of(branch.message());
        Optional<SentParts.Result> kept = progress.kept(header.messageId());
        if (kept.isEmpty()) {
            return false;
        }
        if (progress.wasRefused(header.messageId())) { // the mapping may have been mended since
            Set<MessageId> missing = new HashSet<>(progress.delivered(header.messageId()));
            missing.retainAll(SplitMessages.ids(header, kept.get()));
            missing.removeAll(SplitMessages.ids(header, SplitMessages.resultOf(branch)));
            if (missing.isEmpty()) {
                return false;
            }
            LOG.warn(
                    "Message {} goes on with its mapping's earlier result, since the new one differs in what is"
                            + " delivered already. To have the rest mapped again, edit it to hold only the rest",
                    header.messageId());
        }
        XiDocuments.setMain(branch.message(), kept.get().envelope());
        branch.exchange().setProperty(MapStep.SPLIT, kept.get().interfaces());
        return true;
    }
}
