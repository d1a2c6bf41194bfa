// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import io.xiheader.content.Part;
import io.xiheader.header.XiHeader;

/**
 * Data that started with a block.
 *
 * @param payload all that followed the block. It has a content type only if its encoding would otherwise be lost with
 *     the block.
 */
public record HdrMessage(HdrValues values, Part payload) {
    /** The header fields that the block states: sender, conversation id and receivers. */
    public XiHeader header() {
        return values.applyTo(XiHeader.EMPTY);
    }
}
