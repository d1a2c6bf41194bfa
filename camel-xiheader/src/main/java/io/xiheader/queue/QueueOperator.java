// SPDX-License-Identifier: Apache-2.0
package io.xiheader.queue;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Priority;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/**
 * Watches and repairs a store: from a running engine, or from another process whether or not an engine runs.
 * Thread-safe. When a change returns, the running engines have noticed it. {@code user} goes into the log of changes.
 */
public interface QueueOperator extends AutoCloseable {
    /**
     * Opens an existing SQLite store.
     *
     * @throws QueueException if the folder holds none
     */
    static QueueOperator open(Path dataDirectory) {
        return opener().open(dataDirectory);
    }

    /**
     * Opens an existing PostgreSQL store.
     *
     * @throws QueueException if the database holds none
     */
    static QueueOperator open(DataSource postgres) {
        return opener().open(postgres);
    }

    private static Opener opener() {
        return ServiceLoader.load(Opener.class, QueueOperator.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "The files under META-INF/services of camel-xiheader are missing from the class path"));
    }

    /** The newest messages that match, newest first. */
    default List<MessageSummary> list(MessageFilter filter, int limit) {
        return list(filter, Long.MAX_VALUE, limit);
    }

    /** A further page: {@code before} is the number of the previous page's last message. */
    List<MessageSummary> list(MessageFilter filter, long before, int limit);

    Optional<MessageDetails> show(long number);

    /**
     * Has the matching copies that are failed, expired or being retried tried again now, with a new period of retries.
     * An expired one loses its expiry. A conflict is restarted only if the filter names its number or that status.
     *
     * @return how many
     */
    long restart(MessageFilter filter, String user);

    /**
     * Cancels the matching copies that are undelivered. An attempt under way is not cut short; if it succeeds, its copy
     * counts as delivered after all. Until it ends, that copy is listed as {@link Status#DELIVERING}, with
     * {@link MessageSummary#cancelRequested()}.
     *
     * @return how many
     */
    long cancel(MessageFilter filter, String user);

    /**
     * Sends the matching copies again that are delivered and still have their documents. Each becomes a new message
     * with a new id, at the end of its sequence, which names the old one under {@link Copy#RESEND_OF}. Where a copy
     * and its earlier resends match, only the oldest of them is taken.
     *
     * @return the numbers of the new messages
     */
    NumberRanges resend(MessageFilter filter, String user);

    /**
     * Gives the matching copies that are undelivered this priority. Sequences keep their order.
     *
     * @return how many, with those that had it already
     */
    long prioritize(MessageFilter filter, Priority priority, String user);

    /**
     * The copies that the action would take now. With {@link MessageFilter#withNumbers} it then takes no others,
     * whatever happens meanwhile.
     */
    NumberRanges select(Action action, MessageFilter filter);

    /**
     * Replaces the main document of one undelivered copy, and restarts it in its place. Its id and the message's other
     * copies stay as they are, and the original is kept.
     *
     * @throws IllegalArgumentException if the copy cannot be edited as it stands, or the document does not suit it
     */
    void edit(long number, Content document, String user);

    /** The latest edit of a copy; nothing if it has had none, or its documents are purged. */
    Optional<Edit> editOf(long number);

    /** Starts no more deliveries to this receiver, in any queue and on any node. False if it was paused already. */
    boolean pause(String receiver, String user);

    /** False if it was not paused. */
    boolean resume(String receiver, String user);

    /** Costs the same however many messages are stored. */
    QueueStatistics statistics();

    /** Values that stored messages have, the most recently seen first. */
    List<String> recentValues(Attribute attribute, int limit);

    /** The engines that are running. */
    List<Node> nodes();

    /** The log of changes, newest first. */
    default List<Change> changes(int limit) {
        return changes(ChangeFilter.ALL, Long.MAX_VALUE, limit);
    }

    /** The entries that match: {@code before} is the number of the previous page's last one. */
    List<Change> changes(ChangeFilter filter, long before, int limit);

    /**
     * Logs that a user reads a message's documents. Call it before you show them. The same words of the same user are
     * logged once in ten minutes.
     *
     * @param what which document, in any words
     */
    void logRead(long number, String user, String what);

    /** The refused messages that match, as {@link #list} finds them, with how they came in. */
    List<JournalEntry> refusals(MessageFilter filter, long before, int limit);

    /** The counts of wrong passwords, the most recently raised first. */
    List<WrongLogins> wrongLogins();

    /** The counts of messages that a rule has ignored, the most recently raised first. */
    List<IgnoredMessages> ignoredMessages();

    /** The documents that are kept beside this message's own, and for as long. */
    Map<KeptDocument, Part> keptDocuments(long number);

    /** Adds a change that was made elsewhere, such as to the rules, to the log. */
    void logChange(String user, String action, String detail);

    /** Why the store cannot be used just now, or which of this engine's jobs does not work; nothing if all is well. */
    Optional<String> problem();

    @Override
    void close();

    /** How {@code open} reaches the implementation, on which this package must not depend. Not for applications. */
    interface Opener {
        QueueOperator open(Path dataDirectory);

        QueueOperator open(DataSource postgres);
    }

    /** What input help is offered for. Senders and receivers are {@code SERVICE} or {@code PARTY/SERVICE}. */
    enum Attribute {
        SENDER,
        RECEIVER,
        INTERFACE,
        NAMESPACE
    }

    /** What can be done to all messages that match a filter. */
    enum Action {
        RESTART,
        CANCEL,
        RESEND,
        PRIORITIZE
    }

    /** Who edited a copy last, and the documents as they were accepted. */
    record Edit(Instant time, String user, Documents original) {}

    /** A running engine, with the fingerprint of its rules. */
    record Node(String name, String rules, Instant started, Instant lastSeen) {}

    /** Who changed what, and when. */
    record Change(long number, Instant time, String user, String action, String detail) {

        /** One that has no place in a log. */
        public Change(Instant time, String user, String action, String detail) {
            this(0, time, user, action, detail);
        }
    }
}
