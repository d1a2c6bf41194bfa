// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.message;

import io.xiheader.content.Content;
import io.xiheader.internal.content.XmlContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Rules on the header alone must leave the body untouched: it may be a stream, or an object that has no bytes. */
final class LazyBody implements Content {
    private final Message message;
    private @Nullable Content content;

    LazyBody(Message message) {
        this.message = message;
    }

    @Override
    public InputStream open() throws IOException {
        return content().open();
    }

    @Override
    public long size() {
        try {
            return content().size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Content content() throws IOException {
        if (content == null) {
            content = XmlContent.of(Bodies.of(message), Bodies.charset(message));
        }
        return content;
    }
}
