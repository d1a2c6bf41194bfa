// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.Priority;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.StoreLocation;
import io.xiheader.queue.KeptDocument;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.QueueOperator;
import io.xiheader.queue.QueueOperator.Action;
import io.xiheader.queue.QueueOperator.Edit;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "messages", description = "Lists and repairs stored messages, also while the server runs.")
public final class MessagesCommand {
    private static final String JSON = "Print one JSON object.";
    private static final int MAX_SHOWN = 100;

    @Spec
    CommandSpec spec;

    @Command(name = "list", description = "Lists the newest messages that match.")
    void list(
            @Mixin StoreLocation store,
            @Mixin MessageSelection selection,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "The most to list (default: 50).")
                    int limit,
            @Option(names = "--json", description = JSON) boolean json)
            throws IOException {
        if (limit < 1) {
            throw wrongCall("list", "--limit expects a number from 1");
        }
        try (QueueOperator operator = store.open()) {
            List<MessageSummary> found = operator.list(selection.filter(), limit);
            if (json) {
                Terminal.json(
                        out(),
                        Map.of(
                                "messages",
                                found.stream().map(MessageReports::asJson).toList()));
            } else {
                MessageReports.printList(out(), found, limit);
            }
        }
    }

    @Command(name = "show", description = "Shows a message's copies, with header, attempts and the rules that decided.")
    void show(
            @Mixin StoreLocation store,
            @Mixin MessageSelection selection,
            @Option(names = "--payload", description = "Write the main document to standard output, and nothing else.")
                    boolean payload,
            @Option(
                            names = "--kept",
                            paramLabel = "KIND",
                            description = "The same for a document that keep has stored: sent or response.")
                    @Nullable
                    KeptDocument kept,
            @Option(names = "--original", description = "The same for the document as it was before any edit.")
                    boolean original,
            @Option(names = "--json", description = JSON) boolean json)
            throws IOException {
        if (selection.key == null) {
            throw wrongCall("show", "Name the message, by its id or its number");
        }
        try (QueueOperator operator = store.open()) {
            List<MessageDetails> copies = operator.list(selection.filter(), MAX_SHOWN).stream()
                    .flatMap(summary -> operator.show(summary.number()).stream())
                    .toList();
            if (copies.isEmpty()) {
                throw new BadInputException("The store has no message " + selection.key);
            }
            Function<MessageDetails, Optional<Edit>> editOf =
                    copy -> operator.editOf(copy.summary().number());
            if (kept != null) {
                writeKept(operator, copies, kept);
            } else if (payload || original) {
                writePayload(operator, copies, original);
            } else if (json) {
                Terminal.json(
                        out(),
                        Map.of(
                                "messages",
                                copies.stream()
                                        .map(copy -> MessageReports.asJson(copy, editOf.apply(copy)))
                                        .toList()));
            } else {
                copies.forEach(copy -> MessageReports.printDetails(out(), copy, editOf.apply(copy)));
            }
        }
    }

    @Command(
            name = "restart",
            description = {
                "Has the failed, expired and retrying messages that match tried again now.",
                "A conflict is delivered only if its number or --status conflict is given."
            })
    void restart(@Mixin StoreLocation store, @Mixin MessageSelection selection, @Mixin BulkOptions bulk) {
        MessageFilter filter = deliberate("restart", selection, bulk);
        try (QueueOperator operator = store.open()) {
            if (onlyCounts(bulk, operator, Action.RESTART, filter)) {
                return;
            }
            long count = operator.restart(filter, user());
            if (!operator.list(filter.withStatuses(Set.of(Status.CONFLICT)), 1).isEmpty()
                    && filter.statuses().isEmpty()) {
                spec.commandLine()
                        .getErr()
                        .println(
                                "xiheader: conflicts were left as they are; to deliver one, give its number or --status conflict");
            }
            report(count, "Restarted", "failed, expired or retrying", selection);
        }
    }

    @Command(name = "cancel", description = "Gives up the undelivered messages that match.")
    void cancel(@Mixin StoreLocation store, @Mixin MessageSelection selection, @Mixin BulkOptions bulk) {
        MessageFilter filter = deliberate("cancel", selection, bulk);
        try (QueueOperator operator = store.open()) {
            if (onlyCounts(bulk, operator, Action.CANCEL, filter)) {
                return;
            }
            report(operator.cancel(filter, user()), "Cancelled", "undelivered", selection);
            operator.list(filter.withStatuses(Set.of(Status.DELIVERING)), Integer.MAX_VALUE).stream()
                    .filter(MessageSummary::cancelRequested)
                    .forEach(message -> out().println("Message " + message.number()
                            + " is being delivered: it is cancelled only if that attempt fails"));
        }
    }

    @Command(
            name = "edit",
            description = "Replaces the main document of an undelivered copy, and restarts it in its place.")
    void edit(
            @Mixin StoreLocation store,
            @Parameters(index = "0", paramLabel = "NUMBER", description = "The copy's number in the list.") long number,
            @Parameters(index = "1", paramLabel = "FILE", description = "The new document.") Path file)
            throws IOException {
        InputFiles.requireFile(file);
        try (QueueOperator operator = store.open()) {
            operator.edit(number, Content.of(file), user());
            out().println("Edited message " + number + "; 'messages show " + number
                    + " --original' gives the original");
        }
    }

    @Command(name = "resend", description = "Sends the delivered messages that match again, each under a new id.")
    void resend(@Mixin StoreLocation store, @Mixin MessageSelection selection, @Mixin BulkOptions bulk) {
        MessageFilter filter = deliberate("resend", selection, bulk);
        try (QueueOperator operator = store.open()) {
            if (!onlyCounts(bulk, operator, Action.RESEND, filter)) {
                NumberRanges added = operator.resend(filter, user());
                report(added.count(), "Resent", "documents of a delivered", selection);
                if (added.count() > 0) {
                    out().println((added.count() == 1
                                    ? "The new message has the number "
                                    : "The new messages have the numbers ")
                            + added);
                }
            }
        }
    }

    @Command(name = "prioritize", description = "Gives the undelivered messages that match another priority.")
    void prioritize(
            @Mixin StoreLocation store,
            @Mixin MessageSelection selection,
            @Mixin BulkOptions bulk,
            @Option(names = "--to", required = true, paramLabel = "PRIORITY", description = "high, normal or low.")
                    String to) {
        MessageFilter filter = deliberate("prioritize", selection, bulk);
        Priority priority = Priority.parse(to);
        try (QueueOperator operator = store.open()) {
            if (!onlyCounts(bulk, operator, Action.PRIORITIZE, filter)) {
                report(operator.prioritize(filter, priority, user()), "Prioritized", "undelivered", selection);
            }
        }
    }

    @Command(name = "pause", description = "Holds back a receiver's messages.")
    void pause(
            @Mixin StoreLocation store,
            @Parameters(paramLabel = "RECEIVER", description = "SERVICE or PARTY/SERVICE.") String receiver) {
        try (QueueOperator operator = store.open()) {
            out().println(Terminal.line(
                    receiver + (operator.pause(receiver, user()) ? " is paused" : " was paused already")));
            // The store does not know the rules, so it cannot tell a new receiver from a misspelt one.
            if (operator.statistics().figures().stream()
                    .noneMatch(figures -> figures.receiver().equals(receiver))) {
                spec.commandLine()
                        .getErr()
                        .println("xiheader: no message has had this receiver yet. The pause holds for those that come,"
                                + " if the rules spell its name the same way");
            }
        }
    }

    @Command(name = "resume", description = "Lets a paused receiver's messages go.")
    void resume(
            @Mixin StoreLocation store,
            @Parameters(paramLabel = "RECEIVER", description = "SERVICE or PARTY/SERVICE.") String receiver) {
        try (QueueOperator operator = store.open()) {
            if (!operator.resume(receiver, user())) {
                throw new BadInputException(receiver + " is not paused");
            }
            out().println(Terminal.line(receiver + " is resumed"));
        }
    }

    private MessageFilter deliberate(String command, MessageSelection selection, BulkOptions bulk) {
        MessageFilter filter = selection.filter();
        if (filter.equals(MessageFilter.ALL) && !bulk.all) {
            throw wrongCall(command, "Name a message, give a filter, or say --all");
        }
        // An id that was cut short by mistake may be the start of many.
        if (filter.idStart() != null && selection.key != null && !selection.key.endsWith("*")) {
            throw wrongCall(command, "Give the whole id, or put * behind it to take all ids that start so");
        }
        return filter;
    }

    private boolean onlyCounts(BulkOptions bulk, QueueOperator operator, Action action, MessageFilter filter) {
        if (bulk.dryRun) {
            NumberRanges counted = operator.select(action, filter);
            out().println("This would take " + Terminal.count(counted.count(), "message", "messages")
                    + (counted.count() == 0 ? "" : ". To take no others, add --numbers " + counted));
        }
        return bulk.dryRun;
    }

    private void report(long count, String done, String eligible, MessageSelection selection) {
        if (count == 0 && selection.key != null) {
            throw new BadInputException("The store has no " + eligible + " message " + selection.key);
        }
        out().println(done + " " + Terminal.count(count, "message", "messages"));
    }

    private static void writePayload(QueueOperator operator, List<MessageDetails> copies, boolean original)
            throws IOException {
        MessageDetails copy = copies.stream()
                .filter(each -> each.documents() != null)
                .findFirst()
                .orElseThrow(() -> new BadInputException("The message's documents are no longer kept"));
        long number = copy.summary().number();
        Optional<Documents> unedited = original ? operator.editOf(number).map(Edit::original) : Optional.empty();
        operator.logRead(number, user(), unedited.isPresent() ? "original" : "documents/0");
        Terminal.write(unedited.orElse(Objects.requireNonNull(copy.documents())).payload());
    }

    private static void writeKept(QueueOperator operator, List<MessageDetails> copies, KeptDocument kind)
            throws IOException {
        if (copies.size() > 1) {
            throw new BadInputException("The message has several copies; name one by its number");
        }
        long number = copies.get(0).summary().number();
        Part document = operator.keptDocuments(number).get(kind);
        if (document == null) {
            throw new BadInputException("No " + kind + " document is kept for message " + number);
        }
        operator.logRead(number, user(), "kept/" + kind);
        Terminal.write(document.content());
    }

    private ParameterException wrongCall(String command, String text) {
        return new ParameterException(spec.subcommands().getOrDefault(command, spec.commandLine()), text);
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }

    private static String user() {
        return System.getProperty("user.name") + " (command line)";
    }
}
