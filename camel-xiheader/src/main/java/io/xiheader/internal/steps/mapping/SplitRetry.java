// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.message.XiDocuments;
import java.io.IOException;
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

    /**
     * Runs the mapping, which may have been mended. If its result lacks a part that may have arrived, the kept result takes
     * its place, and true is returned.
     */
    public static boolean map(SubExchange branch, SentParts progress, Runnable mapping) throws IOException {
        XiHeader header = XiHeaders.of(branch.message());
        boolean isRetry = branch.message().getHeader(XiHeaderConstants.ATTEMPT, 1, Integer.class) > 1;
        try {
            mapping.run();
            // Only a split or a retry asks the store, so that other mappings cost no round trip.
            return (SplitMessages.isSplit(branch) || isRetry) && resume(branch, header, progress);
        } catch (XiException e) {
            branch.exchange().removeProperty(MapStep.SPLIT);
            if (e.isRetryable() || !resume(branch, header, progress)) {
                throw e;
            }
            branch.forgive();
            return true;
        }
    }

    private static boolean resume(SubExchange branch, XiHeader header, SentParts progress) throws IOException {
        SentParts.Result kept = progress.kept(header.messageId()).orElse(null);
        if (kept == null) {
            return false;
        }
        Set<MessageId> begun = progress.earlier(header.messageId()).mayHaveArrived();
        Set<MessageId> missing = SplitMessages.ids(header, kept, begun);
        // A lone message goes under the copy's id, and nothing is noted of its fate.
        missing.removeIf(id -> !begun.contains(id) && !id.equals(header.messageId()));
        if (SplitMessages.isSplit(branch)) {
            missing.removeAll(SplitMessages.ids(header, SplitMessages.resultOf(branch), begun));
        } else {
            missing.remove(header.messageId());
        }
        if (missing.isEmpty()) {
            return false;
        }
        LOG.info(
                "Message {} goes on with its mapping's earlier result, since the receiver may have part of that."
                        + " To have it mapped anew, edit it",
                header.messageId());
        XiHeaders.set(
                branch.message(),
                XiHeaders.of(branch.message()).toBuilder()
                        .dynamicConfiguration(kept.dynamicConfiguration())
                        .build());
        XiDocuments.set(branch.message(), kept.documents());
        branch.exchange().setProperty(MapStep.SPLIT, kept.interfaces());
        return true;
    }
}
