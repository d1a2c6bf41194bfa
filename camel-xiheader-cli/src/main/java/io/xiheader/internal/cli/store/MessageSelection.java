// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.NumberRanges;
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
            description =
                    "A number from the list; or a message id, which finds its copies too, or its start followed by *.")
    @Nullable
    String key;

    @Option(
            names = "--status",
            paramLabel = "S",
            split = ",",
            description = "Such as waiting, delivering, retrying, held, failed, expired, conflict or delivered.")
    List<String> statuses = new ArrayList<>();

    @Option(names = "--sender", paramLabel = "NAME", description = "SERVICE or PARTY/SERVICE; * is any text.")
    @Nullable
    String sender;

    @Option(names = "--receiver", paramLabel = "NAME", description = "SERVICE or PARTY/SERVICE; * is any text.")
    @Nullable
    String receiver;

    @Option(names = "--interface", paramLabel = "NAME", description = "The sender's interface.")
    @Nullable
    String senderInterface;

    @Option(names = "--find", paramLabel = "TEXT", description = "A search key's value: 4711 or OrderNo=4711.")
    @Nullable
    String find;

    @Option(names = "--queue-id", paramLabel = "Q", description = "The queue id of a sequence.")
    @Nullable
    String queueId;

    @Option(names = "--numbers", paramLabel = "LIST", description = "Only these, as --dry-run prints them: 3-7,9.")
    @Nullable
    String numbers;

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
                .idOrStart(isNumber ? null : key)
                .find(find)
                .queueId(queueId)
                .numbers(numbers == null ? null : NumberRanges.parse(numbers))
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
