// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.support.NamedFailure;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports a file whose writer went on after it was taken, in the log and as a refusal. */
public final class GrownFiles {
    private static final Logger LOG = LoggerFactory.getLogger(GrownFiles.class);

    private GrownFiles() {}

    /** {@code kept} says what has become of the whole file. */
    public static void report(CamelContext context, PolledFile file, XiHeader header, long size, String kept) {
        String text = "The file " + file + " grew to " + size + " bytes after its first "
                + file.stamp().size() + " were taken as message " + header.messageId() + "; " + kept;
        LOG.error("{}", text);
        Engines.of(context)
                .refused(header, new NamedFailure("file grew after it was taken", Prospect.PERMANENT, text, null));
    }
}
