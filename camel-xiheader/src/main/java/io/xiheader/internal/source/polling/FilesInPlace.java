// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.header.MessageId;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.queue.store.admin.FileRows;
import io.xiheader.routing.Sender;
import java.util.List;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.apache.camel.util.URISupport;

/** What the store, if there is one, knows of the files that a sender reads in place. They may stay longer than any id. */
record FilesInPlace(CamelContext context, Sender sender) {
    boolean isTaken(PolledFile file, MessageId version) {
        return rowsFor(file).filter(rows -> rows.isTaken(keyOf(file), version)).isPresent();
    }

    void taken(PolledFile file, MessageId version) {
        rowsFor(file).ifPresent(rows -> rows.taken(source(), keyOf(file), version));
    }

    void listed(List<? extends PolledFile> files) {
        List<MessageId> keys = files.stream().map(this::keyOf).distinct().toList();
        Engines.of(context).filesInPlace().ifPresent(rows -> rows.listed(source(), keys));
    }

    private Optional<FileRows> rowsFor(PolledFile file) {
        return file.claimId() == null ? Engines.of(context).filesInPlace() : Optional.empty();
    }

    private MessageId source() {
        return MessageId.derivedFrom(sender.toString(), URISupport.sanitizeUri(sender.endpoint()));
    }

    private MessageId keyOf(PolledFile file) {
        return MessageId.derivedFrom(sender.toString(), sender.senderInterface().toString(), file.place());
    }
}
