// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.queue;

import io.xiheader.component.EngineTestSupport;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Message;
import org.apache.camel.Processor;

abstract class RepeatsTestSupport extends EngineTestSupport {
    protected static List<MessageId> ids(List<Message> messages) {
        return messages.stream()
                .map(message -> XiHeaders.of(message).messageId())
                .toList();
    }

    protected List<MessageSummary> all() {
        return operator().list(MessageFilter.ALL, 100);
    }

    protected String body(MessageSummary copy) {
        try {
            return new String(
                    operator()
                            .show(copy.number())
                            .orElseThrow()
                            .documents()
                            .payload()
                            .toBytes(),
                    StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    protected static Processor failing(int times) {
        AtomicInteger left = new AtomicInteger(times);
        return exchange -> {
            if (left.getAndDecrement() > 0) {
                throw new IOException("not now");
            }
        };
    }
}
