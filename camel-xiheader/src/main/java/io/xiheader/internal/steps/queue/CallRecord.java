// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Priority;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.engine.Journal;
import io.xiheader.internal.support.FailureKinds;
import io.xiheader.internal.text.StoredErrors;
import io.xiheader.queue.Copy;
import io.xiheader.routing.Keep;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** The journal's line for one synchronous call. Unless its routing entry keeps calls, only a failure or a fault gets one. */
final class CallRecord {

    private static final String FAULT =
            StoredErrors.of("The receiver answered with an application fault", "application fault");

    private final Journal journal;
    private final XiHeader header;
    private final String receiver;
    private final String entry;
    private final Keep keep;
    private final @Nullable Documents request;

    /** To be made before the call, which puts its response in the request's place. */
    CallRecord(Journal journal, XiHeader header, String receiver, String entry, Keep keep, Message caller)
            throws IOException {
        this.journal = journal;
        this.header = header;
        this.receiver = receiver;
        this.entry = entry;
        this.keep = keep;
        this.request = keep.calls() && StoredForm.isStorable(caller.getBody()) ? XiDocuments.of(caller) : null;
    }

    void answered(Message response) throws IOException {
        boolean hasBytes = request != null && StoredForm.isStorable(response.getBody());
        write(Responses.isFault(response) ? FAULT : "", hasBytes ? XiDocuments.mainOf(response) : null);
    }

    void failed(Throwable cause) {
        write(FailureKinds.forStore(cause), null);
    }

    private void write(String error, @Nullable Part response) {
        if (request != null) {
            Map<String, Object> values = new HashMap<>();
            StoredForm.notePeriod(keep, values);
            journal.call(
                    new Copy(HeaderLimits.cut(header), receiver, Priority.NORMAL, null, null, "", entry, "", values),
                    error,
                    request,
                    response);
        } else if (!error.isEmpty()) {
            journal.failedCall(HeaderLimits.cut(header), receiver, error);
        }
    }
}
