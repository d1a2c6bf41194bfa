// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.engine.Records;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.format.xi.PartialHeader;
import io.xiheader.internal.queue.engine.Journal;
import io.xiheader.internal.queue.store.admin.Tallies;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.queue.MessageOrigin;
import org.jspecify.annotations.Nullable;

/** Puts the steps' records into a store's journal. */
record StoreRecords(Journal journal, Runnable countRefusal) implements Records {

    private static final String FILE_NAME =
            DynamicConfiguration.key(AdapterAttributes.FILE, AdapterAttributes.FILE_NAME);

    @Override
    public void refused(@Nullable XiHeader header, Throwable cause, MessageOrigin origin) {
        if (SyncCalls.isRecorded(cause)) {
            return;
        }
        XiHeader known = header != null ? header : PartialHeader.of(cause).orElse(XiHeader.EMPTY);
        // A source notes the file's name in the header. What a caller says there is not how the message came.
        MessageOrigin whence = origin.equals(MessageOrigin.UNKNOWN)
                ? new MessageOrigin("", "", known.dynamicConfiguration().asMap().getOrDefault(FILE_NAME, ""))
                : origin;
        countRefusal.run();
        journal.refused(HeaderLimits.cut(known), FailureKinds.forStore(cause), whence);
    }

    @Override
    public void wrongLogin(boolean console, String login, String address) {
        journal.count(console ? Tallies.Kind.CONSOLE_LOGIN : Tallies.Kind.SENDER_LOGIN, login, address);
    }

    @Override
    public void ignored(XiHeader header) {
        journal.count(Tallies.Kind.IGNORED, header.sender().toString(), header.get(HeaderField.INTERFACE));
    }

    @Override
    public void sent(long number, Part document) {
        journal.sent(number, document);
    }
}
