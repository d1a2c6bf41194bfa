// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.xi;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Causes;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What had been read of a header when reading failed. It travels with the failure, so that the journal can name the sender. */
public final class PartialHeader extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final transient XiHeader header;

    private PartialHeader(XiHeader header) {
        super("A part of the header had been read", null, false, false);
        this.header = header;
    }

    /** Notes the header on the failure, and returns the failure. */
    public static <E extends Throwable> E on(E failure, @Nullable XiHeader header) {
        if (header != null) {
            failure.addSuppressed(new PartialHeader(header));
        }
        return failure;
    }

    /** The outermost one that was noted on this failure or its causes. */
    public static Optional<XiHeader> of(Throwable failure) {
        return Causes.of(failure)
                .flatMap(cause -> Stream.of(cause.getSuppressed()))
                .filter(PartialHeader.class::isInstance)
                .findFirst()
                .map(note -> ((PartialHeader) note).header);
    }
}
