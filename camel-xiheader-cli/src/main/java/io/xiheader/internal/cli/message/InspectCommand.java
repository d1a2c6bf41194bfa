// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.message;

import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.ManifestEntry;
import io.xiheader.format.xi.SoapFault;
import io.xiheader.format.xi.XiError;
import io.xiheader.internal.cli.io.PayloadReport;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.format.hdr.HdrValues;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "inspect",
        description =
                "Shows a message or a pasted fragment: its header, its documents, and its error if it is a fault.")
public final class InspectCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    MessageFile file;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        try (Spool spool = new Spool()) {
            SavedMessage message = file.inspect(spool);
            if (json) {
                Terminal.json(spec.commandLine().getOut(), asJson(message));
            } else {
                print(spec.commandLine().getOut(), message);
            }
        }
        return 0;
    }

    private static Map<String, Object> asJson(SavedMessage message) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("format", message.block() == null ? "xi" : "hdr");
        json.put("fields", message.header().fields());
        json.put("payloads", PayloadReport.of(message.documents()));
        Map<String, Object> optional = new LinkedHashMap<>();
        optional.put(
                "absentPayloads",
                message.message().absentDocuments().stream()
                        .map(ManifestEntry::name)
                        .toList());
        optional.put(
                "dynamicConfiguration", message.header().dynamicConfiguration().asMap());
        optional.put("adapter", adapter(message));
        optional.put("ack", ack(message.envelope()));
        optional.put("fault", fault(message.envelope()));
        optional.values().removeIf(value -> value.equals(List.of()) || value.equals(Map.of()));
        json.putAll(optional);
        return json;
    }

    private static void print(PrintWriter out, SavedMessage message) {
        Envelope envelope = message.envelope();
        if (envelope.isFailure()) {
            out.println("XI fault: " + Terminal.line(envelope.failureSummary()));
        } else {
            out.println(message.block() == null ? "XI message" : "Data with a queue adapter header (-HDR)");
        }
        Terminal.section(out, "Fault", Terminal.pairs(fault(envelope)));
        Terminal.section(out, "Acknowledgment", Terminal.pairs(ack(envelope)));
        Terminal.section(out, "Adapter", Terminal.pairs(adapter(message)));
        Terminal.section(out, "Header", Terminal.pairs(message.header().fields()));
        Terminal.section(
                out,
                "Dynamic configuration",
                Terminal.pairs(message.header().dynamicConfiguration().asMap()));
        List<List<String>> documents = new ArrayList<>();
        PayloadReport.of(message.documents()).forEach(payload -> documents.add(payload.row()));
        message.message().absentDocuments().forEach(entry -> documents.add(List.of(entry.name(), "not in this file")));
        Terminal.section(out, "Documents", documents);
    }

    private static Map<String, String> adapter(SavedMessage message) {
        HdrValues block = message.block();
        return block == null ? Map.of() : block.asMap();
    }

    private static Map<String, String> ack(Envelope envelope) {
        Map<String, String> values = new LinkedHashMap<>();
        if (envelope.ack() != null) {
            values.put("status", envelope.ack().status().toString());
            values.put("category", envelope.ack().category());
        }
        values.values().removeIf(String::isEmpty);
        return values;
    }

    private static Map<String, String> fault(Envelope envelope) {
        Map<String, String> values = new LinkedHashMap<>();
        SoapFault fault = envelope.fault();
        if (fault != null) {
            values.put("faultCode", fault.code());
            values.put("faultString", fault.text());
        }
        XiError error = envelope.error();
        if (error != null) {
            values.put("category", error.category());
            values.put("area", error.area());
            values.put("code", error.code());
            values.put("parameters", String.join(", ", error.parameters()));
            values.put("text", error.text());
        }
        values.values().removeIf(String::isEmpty);
        return values;
    }
}
