// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.header.MessageId;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which stored messages a command means. */
final class MessageSelection {
    @Parameters(
            paramLabel = "ID",
            arity = "0..1",
            description = "A message id, which finds its copies too; or a number from the list.")
    @Nullable
    String key;

    @Option(
            names = "--status",
            paramLabel = "S",
            split = ",",
            description = "Such as waiting, delivering, retrying, held, failed, expired, conflict or delivered.")
    List<String> statuses = new ArrayList<>();

    @Option(names = "--sender", paramLabel = "NAME", description = "SERVICE or PARTY/SERVICE.")
    @Nullable
    String sender;

    @Option(names = "--receiver", paramLabel = "NAME", description = "SERVICE or PARTY/SERVICE.")
    @Nullable
    String receiver;

    @Option(names = "--interface", paramLabel = "NAME", description = "The sender's interface.")
    @Nullable
    String senderInterface;

    @Option(names = "--conversation", paramLabel = "ID", description = "The conversation id.")
    @Nullable
    String conversation;

    @Option(names = "--queue", paramLabel = "NAME", description = "The name of the xiheader:queue.")
    @Nullable
    String queue;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Accepted then or later: 2026-03-02 or 2026-03-02T08:00, in UTC unless it has an offset.")
    @Nullable
    String since;

    @Option(names = "--before", paramLabel = "TIME", description = "Accepted before then.")
    @Nullable
    String before;

    MessageFilter filter() {
        boolean isNumber = key != null && key.matches("\\d{1,18}");
        return MessageFilter.builder()
                .number(key != null && isNumber ? Long.valueOf(key) : null)
                .id(key != null && !isNumber ? MessageId.parse(key) : null)
                .statuses(statuses.stream().map(Status::parse).toArray(Status[]::new))
                .sender(sender)
                .receiver(receiver)
                .interfaceName(senderInterface)
                .conversation(conversation)
                .queue(queue)
                .from(MessageFilter.parseTime("--since", since))
                .until(MessageFilter.parseTime("--before", before))
                .build();
    }
}
