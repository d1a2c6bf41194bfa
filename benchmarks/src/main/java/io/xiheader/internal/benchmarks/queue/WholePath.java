// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.XiHeaderConstants;
import io.xiheader.internal.benchmarks.fixture.Effort;
import io.xiheader.internal.benchmarks.fixture.KeptConnection;
import io.xiheader.internal.benchmarks.fixture.SampleOrders;
import io.xiheader.internal.benchmarks.report.Figures;
import io.xiheader.internal.benchmarks.report.Spread;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.camel.Message;
import org.apache.camel.util.IOHelper;

/** Senders that post XI messages to a hub in the same JVM, and a receiver that checks the bytes that it delivers. */
public final class WholePath implements Pipe {
    private static final String[] AROUND_ID = """
            --part
            Content-ID: <envelope@example.org>
            Content-Type: text/xml; charset=utf-8

            <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" xmlns:x="http://sap.com/xi/XI/Message/30">
            <s:Header><x:Main versionMajor="3" versionMinor="0" s:mustUnderstand="1">
            <x:MessageClass>ApplicationMessage</x:MessageClass><x:ProcessingMode>asynchronous</x:ProcessingMode>
            <x:MessageId>#</x:MessageId><x:TimeSent>2026-03-02T08:15:00Z</x:TimeSent>
            <x:Sender><x:Service>SHOP</x:Service></x:Sender>
            <x:Interface namespace="urn:example:orders">Order_Out</x:Interface></x:Main>
            <x:ReliableMessaging s:mustUnderstand="1"><x:QualityOfService>ExactlyOnce</x:QualityOfService>
            </x:ReliableMessaging></s:Header><s:Body><x:Manifest xmlns:xlink="http://www.w3.org/1999/xlink">
            <x:Payload xlink:href="cid:order@example.org"><x:Name>MainDocument</x:Name><x:Type>Application</x:Type>
            </x:Payload></x:Manifest></s:Body></s:Envelope>
            --part
            Content-ID: <order@example.org>
            Content-Type: application/xml

            """.replace("\n", "\r\n").split("#", 2);
    private static final byte[] END = "\r\n--part--\r\n".getBytes(UTF_8);
    private static final String TYPE =
            "multipart/related; boundary=part; type=\"text/xml\"; start=\"<envelope@example.org>\"";

    private final Ledger ledger = new Ledger();
    private final Map<String, Sent> underWay = new ConcurrentHashMap<>();
    private final Queue<Long> untilAcknowledged = new ConcurrentLinkedQueue<>();
    private final Queue<Long> untilDelivered = new ConcurrentLinkedQueue<>();
    private final String password = UUID.randomUUID().toString();
    private final String headers = "Authorization: " + authorization(password) + "\r\nContent-Type: " + TYPE + "\r\n";
    private final Deque<KeptConnection> idle = new ConcurrentLinkedDeque<>();
    private final Path payload;
    private final HubUnderTest hub;
    private volatile byte[] smallPayload = {};
    private volatile int size;
    private volatile long checksum;

    private WholePath(Path folder, HubUnderTest.Factory factory) throws Exception {
        payload = folder.resolve("payload.xml");
        hub = factory.start(folder, password, exchange -> receive(exchange.getMessage()));
    }

    static String authorization(String password) {
        return "Basic " + Base64.getEncoder().encodeToString((HubUnderTest.USER + ":" + password).getBytes(UTF_8));
    }

    public static void besideStockCamel(Effort effort, Path folder, Figures figures) throws Exception {
        try (WholePath ours = new WholePath(folder, XiHub::new);
                WholePath stock = new WholePath(folder, StockCamelHub::new)) {
            for (WholePath path : List.of(ours, stock)) {
                path.usePayload(2048);
                path.warmUp(effort);
            }
            Throughput.alternate(
                    new TreeMap<>(Map.of("whole_path_ours", ours, "whole_path_camel", stock)),
                    Throughput.MANY,
                    effort,
                    figures);
        }
    }

    public static void latencies(Effort effort, Path folder, Figures figures) throws Exception {
        try (WholePath path = new WholePath(folder, XiHub::new)) {
            path.usePayload(2048);
            path.warmUp(effort);
            for (int count : List.of(16, 1)) {
                try (SenderThreads senders = new SenderThreads(count)) {
                    senders.burst(path, effort.warmUp());
                    path.untilAcknowledged.clear();
                    path.untilDelivered.clear();
                    for (int round = 0; round < effort.rounds(); round++) {
                        senders.burst(path, effort.burst()).addTo(figures, "http_" + count);
                    }
                }
                addPercentiles(path.untilAcknowledged, "http_" + count + "_acknowledged", figures);
                addPercentiles(path.untilDelivered, "http_" + count + "_delivered", figures);
            }
        }
    }

    /** One message at a time, from its first byte to the commit of its delivery. */
    public static void payloads(Effort effort, Path folder, Figures figures) throws Exception {
        try (WholePath path = new WholePath(folder, XiHub::new);
                SenderThreads sender = new SenderThreads(1)) {
            path.usePayload(1024);
            path.warmUp(effort);
            for (int kilobytes : List.of(1, 10, 100, 1024, 10 * 1024, 100 * 1024)) {
                if (kilobytes * 1024 <= effort.largestPayload()) {
                    path.usePayload(kilobytes * 1024);
                    sender.burst(path, effort.burst());
                    for (int round = 0; round < Math.min(effort.rounds(), kilobytes > 1024 ? 3 : 5); round++) {
                        sender.burst(path, effort.burst()).addTo(figures, "payload_%06d_kb".formatted(kilobytes));
                    }
                }
            }
        }
    }

    private static void addPercentiles(Collection<Long> nanos, String name, Figures figures) {
        long[] sorted = nanos.stream().mapToLong(Long::longValue).sorted().toArray();
        for (double percent : new double[] {50, 90, 99, 99.9}) {
            figures.add(
                    name + "_p" + Spread.text(percent) + ".ms", sorted[(int) (sorted.length * percent / 100)] / 1e6);
        }
    }

    // Many senders take the processors from the JIT compiler, so a lone one goes between them.
    private void warmUp(Effort effort) throws Exception {
        for (int count : List.of(16, 1, 16, 1)) {
            try (SenderThreads senders = new SenderThreads(count)) {
                senders.burst(this, effort.warmUp().multipliedBy(3));
            }
        }
    }

    private void usePayload(int bytes) throws IOException {
        CRC32 sum = new CRC32();
        try (OutputStream out =
                new BufferedOutputStream(new CheckedOutputStream(Files.newOutputStream(payload), sum))) {
            SampleOrders.write(out, bytes, "DE", "invoice");
        }
        smallPayload = bytes > 1 << 20 ? new byte[0] : Files.readAllBytes(payload);
        size = bytes;
        checksum = sum.getValue();
    }

    @Override
    public void send(long number) throws IOException {
        String id = UUID.randomUUID().toString();
        byte[] start = (AROUND_ID[0] + id + AROUND_ID[1]).getBytes(UTF_8);
        Sent sent = new Sent(number, System.nanoTime());
        underWay.put(id, sent);
        KeptConnection connection = connection();
        connection.post(HubUnderTest.PATH, headers, start.length + size + END.length, out -> {
            out.write(start);
            if (smallPayload.length == size) {
                out.write(smallPayload);
            } else {
                Files.copy(payload, out);
            }
            out.write(END);
        });
        idle.push(connection);
        untilAcknowledged.add(System.nanoTime() - sent.nanos);
    }

    private KeptConnection connection() throws IOException {
        for (KeptConnection kept = idle.poll(); kept != null; kept = idle.poll()) {
            if (!kept.mayHaveTimedOut()) {
                return kept;
            }
            kept.close();
        }
        return new KeptConnection(hub.port());
    }

    private void receive(Message message) throws IOException {
        CRC32 sum = new CRC32();
        try (InputStream in = new CheckedInputStream(message.getBody(InputStream.class), sum)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        Sent sent =
                Objects.requireNonNull(underWay.remove(message.getHeader(XiHeaderConstants.MESSAGE_ID, String.class)));
        untilDelivered.add(System.nanoTime() - sent.nanos);
        ledger.record(sent.number, sum.getValue() == checksum);
    }

    @Override
    public long completed() {
        return hub.completed();
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public void close() {
        idle.forEach(IOHelper::close);
        hub.close();
    }

    private record Sent(long number, long nanos) {}
}
