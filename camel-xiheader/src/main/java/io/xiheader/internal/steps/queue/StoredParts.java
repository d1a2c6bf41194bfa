// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.AckKind;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SentParts;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.internal.queue.Digest;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.internal.queue.engine.QueueEngine;
import io.xiheader.internal.queue.store.admin.PartRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Message;

/** Keeps the progress of a stored copy's split. Its sender hears of an error at once, and of success after the last part's. */
record StoredParts(StoredCopy stored, QueueEngine queues, Acknowledgments acknowledgments) implements SentParts {
    @Override
    public ClaimedNames fileNames() {
        return queues.fileNames(stored.number());
    }

    @Override
    public Set<MessageId> delivered(MessageId whole) {
        Map<MessageId, PartRows.State> parts = queues.splitParts().read(stored.number(), whole);
        parts.values().removeIf(state -> state != PartRows.State.DELIVERED);
        return parts.keySet();
    }

    @Override
    public boolean wasRefused(MessageId whole) {
        return queues.splitParts().read(stored.number(), whole).containsValue(PartRows.State.REFUSED);
    }

    @Override
    public Optional<Result> kept(MessageId whole) throws IOException {
        List<Part> kept = queues.splitParts().result(stored.number(), whole);
        if (kept.isEmpty() || !kept.get(0).description().equals(version())) {
            return Optional.empty();
        }
        Part envelope = Part.of(
                Part.MAIN_DOCUMENT, kept.get(0).contentType(), kept.get(0).content());
        return Optional.of(new Result(
                envelope,
                kept.stream()
                        .skip(1)
                        .map(part -> new InterfaceName(part.name(), part.description()))
                        .toList()));
    }

    /** The envelope's description says what it was mapped from. An empty document follows it for each interface. */
    @Override
    public void keep(MessageId whole, Result result) throws IOException {
        Part envelope = result.envelope();
        Documents documents = new Documents(
                new Part(envelope.name(), envelope.contentType(), version(), "", envelope.content()),
                result.interfaces().stream()
                        .map(name -> new Part(name.name(), "", name.namespace(), "", Content.EMPTY))
                        .toList());
        queues.splitParts().keep(stored.number(), whole, documents);
    }

    @Override
    public void begin(MessageId whole, Set<MessageId> open) {
        queues.splitParts().expect(stored.number(), whole, open);
    }

    @Override
    public void sent(MessageId part, Message result) {
        if (Acknowledgments.saysOk(result)) {
            queues.splitParts().report(stored.number(), part, AckKind.APPLICATION);
        } else {
            acknowledgments.raised(stored, result, false).forEach(queues::accept);
        }
        queues.splitParts().ended(stored.number(), part, PartRows.State.DELIVERED);
    }

    @Override
    public void refused(MessageId part) {
        queues.splitParts().ended(stored.number(), part, PartRows.State.REFUSED);
    }

    @Override
    public void end() {
        acknowledgments
                .of(stored.queue(), stored.copy(), AckKind.APPLICATION, "", "")
                .filter(due -> queues.splitParts().areAllProcessed(stored.number()))
                .ifPresent(queues::accept);
    }

    /** A text that only an operator's edit of the copy changes. */
    private String version() throws IOException {
        return Digest.of(XiHeader.EMPTY, "", stored.documents()).toString();
    }
}
