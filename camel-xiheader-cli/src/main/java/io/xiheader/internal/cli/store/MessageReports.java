// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.content.Documents;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.cli.io.PayloadReport;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.text.Printable;
import io.xiheader.queue.Copy;
import io.xiheader.queue.MessageDetails;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator.Edit;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Stored messages as text and as JSON. */
final class MessageReports {
    private static final int ERROR_WIDTH = 70;

    private MessageReports() {}

    static void printList(PrintWriter out, List<MessageSummary> messages, int limit) {
        if (messages.isEmpty()) {
            out.println("No message matches.");
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("NUMBER", "ACCEPTED", "STATUS", "PRIORITY", "SENDER", "INTERFACE", "RECEIVER", "ID", "ERROR"));
        for (MessageSummary message : messages) {
            XiHeader header = message.header();
            rows.add(List.of(
                    Long.toString(message.number()),
                    time(message.accepted()),
                    status(message),
                    message.priority().toString(),
                    header.sender().toString(),
                    header.get(HeaderField.INTERFACE),
                    message.receiver(),
                    header.get(HeaderField.MESSAGE_ID),
                    Printable.cut(message.error(), ERROR_WIDTH)));
        }
        Terminal.table(out, "", rows);
        if (messages.size() == limit) {
            out.println("These are the newest " + limit + "; --limit lists more.");
        }
    }

    static void printDetails(PrintWriter out, MessageDetails details, Optional<Edit> edit) {
        Map<String, Object> facts = facts(details.summary());
        facts.putAll(background(details, edit));
        out.println("Message " + facts.remove("number"));
        Terminal.table(out, "  ", Terminal.pairs(facts));
        Terminal.section(
                out,
                "Search keys",
                details.copy().search().entrySet().stream()
                        .map(key -> List.of(key.getKey(), String.join(", ", key.getValue())))
                        .toList());
        Terminal.section(
                out, "Header", Terminal.pairs(details.summary().header().fields()));
        Terminal.section(
                out,
                "Dynamic configuration",
                Terminal.pairs(details.summary().header().dynamicConfiguration().asMap()));
        Terminal.section(
                out,
                "Documents",
                payloads(details).stream().map(PayloadReport::row).toList());
        Terminal.section(out, "Attempts", values(attempts(details)));
        Terminal.section(out, "Acknowledgments", values(acknowledgments(details)));
        out.println();
    }

    static Map<String, Object> asJson(MessageSummary message) {
        Map<String, Object> json = facts(message);
        json.put("fields", message.header().fields());
        return json;
    }

    static Map<String, Object> asJson(MessageDetails details, Optional<Edit> edit) {
        Map<String, Object> json = asJson(details.summary());
        json.putAll(background(details, edit));
        json.put("search", details.copy().search());
        json.put("payloads", payloads(details));
        json.put("history", attempts(details));
        json.put("acknowledgments", acknowledgments(details));
        return json;
    }

    private static Map<String, Object> facts(MessageSummary message) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("number", message.number());
        facts.put("id", message.header().get(HeaderField.MESSAGE_ID));
        facts.put("status", message.status().toString());
        facts.put("queue", message.queue());
        facts.put("receiver", message.receiver());
        facts.put("priority", message.priority().toString());
        facts.put("accepted", time(message.accepted()));
        facts.put("attempts", message.attempts());
        facts.put("nextAttempt", message.nextAttempt() == null ? "" : time(message.nextAttempt()));
        facts.put("deliveringSince", message.deliveringSince() == null ? "" : time(message.deliveringSince()));
        facts.put("cancelRequested", message.cancelRequested() ? true : "");
        facts.put("heldBy", message.heldBy() == null ? "" : message.heldBy());
        facts.put("error", message.error());
        facts.values().removeIf(""::equals);
        return facts;
    }

    private static String status(MessageSummary message) {
        if (message.deliveringSince() != null) {
            return message.status() + " since " + time(message.deliveringSince())
                    + (message.cancelRequested() ? ", cancel requested" : "");
        }
        return message.status() + (message.heldBy() == null ? "" : " by " + message.heldBy());
    }

    /** The rules that decided, and what operators have done. */
    private static Map<String, String> background(MessageDetails details, Optional<Edit> edit) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("routingEntry", details.copy().routingEntry());
        facts.put("priorityRule", details.copy().priorityRule());
        facts.put("resendOf", Objects.toString(details.copy().values().get(Copy.RESEND_OF), ""));
        facts.put("edited", edit.map(last -> time(last.time())).orElse(""));
        facts.put("editedBy", edit.map(Edit::user).orElse(""));
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    private static List<PayloadReport> payloads(MessageDetails details) {
        Documents documents = details.documents();
        return documents == null ? List.of() : PayloadReport.of(documents);
    }

    private static List<Map<String, Object>> attempts(MessageDetails details) {
        return details.attempts().stream()
                .map(attempt -> {
                    Map<String, Object> facts = new LinkedHashMap<>();
                    facts.put("attempt", attempt.number());
                    facts.put("time", time(attempt.time()));
                    facts.put("result", attempt.error().isEmpty() ? "delivered" : attempt.error());
                    if (!attempt.note().isEmpty()) {
                        facts.put("note", attempt.note());
                    }
                    return facts;
                })
                .toList();
    }

    private static List<Map<String, Object>> acknowledgments(MessageDetails details) {
        return details.acknowledgments().stream()
                .map(received -> {
                    Map<String, Object> facts = new LinkedHashMap<>();
                    facts.put("time", time(received.time()));
                    facts.put(
                            "class",
                            received.acknowledgment().kind().messageClass().toString());
                    facts.put("status", received.acknowledgment().status());
                    facts.put("text", received.acknowledgment().text());
                    return facts;
                })
                .toList();
    }

    private static List<List<String>> values(List<Map<String, Object>> records) {
        return records.stream()
                .map(facts -> facts.values().stream().map(Object::toString).toList())
                .toList();
    }

    private static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
