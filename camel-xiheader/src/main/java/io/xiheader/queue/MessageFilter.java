// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.MessageId;
import io.xiheader.header.TimeSent;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which messages an operator means. All parts that are set must hold; texts are compared exactly, except that a
 * {@code *} stands for any text in all but the conversation.
 *
 * @param id a copy's own id, or the original's, which finds all its copies
 * @param sender {@code SERVICE} or {@code PARTY/SERVICE}, with the party as the message has it or by its own name
 * @param interfaceName the sender's interface, without its namespace
 * @param statuses any of these; empty for all
 * @param from accepted at this time or later
 * @param until accepted before this time
 * @param find a value of a search key, as {@code 4711} or as {@code OrderNo=4711}
 * @param queueId that of a sequence
 * @param idStart the first 4 to 32 digits of a copy's own id or the original's, with or without dashes
 * @param numbers only these, such as those that {@link QueueOperator#select} has counted
 */
public record MessageFilter(
        @Nullable Long number,
        @Nullable MessageId id,
        @Nullable String queue,
        @Nullable String sender,
        @Nullable String receiver,
        @Nullable String interfaceName,
        @Nullable String conversation,
        Set<Status> statuses,
        @Nullable Instant from,
        @Nullable Instant until,
        @Nullable String find,
        @Nullable String queueId,
        @Nullable String idStart,
        @Nullable NumberRanges numbers) {
    public static final MessageFilter ALL = builder().build();

    public MessageFilter {
        statuses = Set.copyOf(statuses);
        if (idStart != null) {
            String digits = idStart.replace("-", "").toLowerCase(Locale.ROOT);
            if (!digits.matches("[0-9a-f]{4,32}")) {
                throw new InvalidHeaderException("id", idStart, "a GUID, or at least its first 4 characters");
            }
            idStart = digits;
        }
    }

    /** Leaves the other parts open. */
    public MessageFilter(
            @Nullable Long number,
            @Nullable MessageId id,
            @Nullable String queue,
            @Nullable String sender,
            @Nullable String receiver,
            @Nullable String interfaceName,
            @Nullable String conversation,
            Set<Status> statuses,
            @Nullable Instant from,
            @Nullable Instant until) {
        this(
                number,
                id,
                queue,
                sender,
                receiver,
                interfaceName,
                conversation,
                statuses,
                from,
                until,
                null,
                null,
                null,
                null);
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Reads a day or a time as an operator types it, in UTC unless it has an offset. Null stays null.
     *
     * @param name what the error calls it
     */
    public static @Nullable Instant parseTime(String name, @Nullable String text) {
        if (text == null) {
            return null;
        }
        try {
            return text.contains(":")
                    ? new TimeSent(text).toInstant(ZoneOffset.UTC)
                    : LocalDate.parse(text.strip()).atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeException | InvalidHeaderException e) {
            throw new InvalidHeaderException(name, text, "2026-03-02 or 2026-03-02T08:00:00Z");
        }
    }

    /** The same filter with these statuses in place of its own. */
    public MessageFilter withStatuses(Set<Status> other) {
        return with(other, numbers);
    }

    /** The same filter for these messages only. */
    public MessageFilter withNumbers(NumberRanges other) {
        return with(statuses, other);
    }

    private MessageFilter with(Set<Status> otherStatuses, @Nullable NumberRanges otherNumbers) {
        return new MessageFilter(
                number,
                id,
                queue,
                sender,
                receiver,
                interfaceName,
                conversation,
                otherStatuses,
                from,
                until,
                find,
                queueId,
                idStart,
                otherNumbers);
    }

    /** The parts that are set, such as {@code receiver=AUDIT status=[failed]}. */
    @Override
    public String toString() {
        Map<String, @Nullable Object> parts = new LinkedHashMap<>();
        parts.put("number", number);
        parts.put("id", id);
        parts.put("queue", queue);
        parts.put("sender", sender);
        parts.put("receiver", receiver);
        parts.put("interface", interfaceName);
        parts.put("conversation", conversation);
        parts.put("status", statuses.isEmpty() ? null : new TreeSet<>(statuses));
        parts.put("from", from);
        parts.put("until", until);
        parts.put("find", find);
        parts.put("queueId", queueId);
        parts.put("idStart", idStart);
        parts.put("numbers", numbers);
        parts.values().removeIf(Objects::isNull);
        return parts.isEmpty()
                ? "all"
                : parts.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }

    /** Null leaves a part open. */
    public static final class Builder {
        private @Nullable Long number;
        private @Nullable MessageId id;
        private @Nullable String queue;
        private @Nullable String sender;
        private @Nullable String receiver;
        private @Nullable String interfaceName;
        private @Nullable String conversation;
        private Set<Status> statuses = Set.of();
        private @Nullable Instant from;
        private @Nullable Instant until;
        private @Nullable String find;
        private @Nullable String queueId;
        private @Nullable String idStart;
        private @Nullable NumberRanges numbers;

        private Builder() {}

        public Builder number(@Nullable Long number) {
            this.number = number;
            return this;
        }

        public Builder id(@Nullable MessageId id) {
            this.id = id;
            return this;
        }

        public Builder queue(@Nullable String queue) {
            this.queue = queue;
            return this;
        }

        public Builder sender(@Nullable String sender) {
            this.sender = sender;
            return this;
        }

        public Builder receiver(@Nullable String receiver) {
            this.receiver = receiver;
            return this;
        }

        public Builder interfaceName(@Nullable String interfaceName) {
            this.interfaceName = interfaceName;
            return this;
        }

        public Builder conversation(@Nullable String conversation) {
            this.conversation = conversation;
            return this;
        }

        public Builder statuses(Status... statuses) {
            this.statuses = Set.copyOf(List.of(statuses));
            return this;
        }

        public Builder from(@Nullable Instant from) {
            this.from = from;
            return this;
        }

        public Builder until(@Nullable Instant until) {
            this.until = until;
            return this;
        }

        /** Reads an id as an operator types it: whole, or its first characters, which a {@code *} may follow. */
        public Builder idOrStart(@Nullable String text) {
            boolean isStart =
                    text != null && (text.endsWith("*") || text.replace("-", "").length() < 32);
            this.id = text == null || isStart ? null : MessageId.parse(text);
            this.idStart = text != null && isStart ? text.replaceFirst("[*…]$", "") : null;
            return this;
        }

        public Builder find(@Nullable String find) {
            this.find = find;
            return this;
        }

        public Builder queueId(@Nullable String queueId) {
            this.queueId = queueId;
            return this;
        }

        public Builder numbers(@Nullable NumberRanges numbers) {
            this.numbers = numbers;
            return this;
        }

        public MessageFilter build() {
            return new MessageFilter(
                    number,
                    id,
                    queue,
                    sender,
                    receiver,
                    interfaceName,
                    conversation,
                    statuses,
                    from,
                    until,
                    find,
                    queueId,
                    idStart,
                    numbers);
        }
    }
}
