// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.Hop;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiReader;
import io.xiheader.internal.http.Chunks;
import io.xiheader.internal.http.login.Logins;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.text.Printable;
import io.xiheader.rules.RuleSet;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads a request, and checks what the protocol and the rules demand before a route may see it. */
final class RequestReader {
    private static final int MAX_EPILOGUE = 64 << 10;
    private static final Pattern SECURITY = Pattern.compile("<(?:[\\w.-]+:)?Security[\\s/>]");

    private final XiEngine engine;
    private final XiLimits limits;
    private final XiReader reader;

    RequestReader(XiEngine engine, XiLimits limits) {
        this.engine = engine;
        this.limits = limits;
        this.reader = new XiReader(limits);
    }

    XiMessage read(HttpCall call, Spool spool) throws IOException {
        String length = Objects.toString(call.header("Content-Length"), "").strip();
        if (length.matches("\\d{1,18}")) {
            limits.checkMessageSize(Long.parseLong(length));
        }
        try (InputStream body = decompressed(call)) {
            XiMessage message = reader.read(body, call.header("Content-Type"), spool);
            byte[] unused = body.readNBytes(MAX_EPILOGUE); // a compressed body ends with its checksum
            return message;
        } catch (Chunks.Broken e) {
            throw Refusal.brokenOff();
        } catch (ZipException | EOFException e) {
            throw new XiFormatException(
                    XiFormatException.Kind.MALFORMED,
                    "The request's body is cut off, or not compressed as its Content-Encoding says");
        }
    }

    private static InputStream decompressed(HttpCall call) throws IOException {
        String encoding = Objects.toString(call.header("Content-Encoding"), "").strip();
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "identity" -> call.body();
            case "gzip", "x-gzip" -> new GZIPInputStream(call.body(), 8192);
            case "deflate" -> new InflaterInputStream(call.body());
            default ->
                throw Refusal.unsupported(
                        "The Content-Encoding is '" + Printable.shown(encoding) + "'; expected gzip, deflate or none");
        };
    }

    void check(XiHeader header, String login) {
        if (header.has(HeaderField.VERSION_MAJOR)
                && !header.get(HeaderField.VERSION_MAJOR).equals("3")) {
            throw Refusal.unsupported(
                    "The protocol's version is " + header.get(HeaderField.VERSION_MAJOR) + "; expected 3");
        }
        if (header.messageClass() == MessageClass.APPLICATION_RESPONSE) {
            throw Refusal.unsupported(
                    "An ApplicationResponse is no request; expected an ApplicationMessage or an acknowledgment");
        }
        if (header.messageClass().isAcknowledgment() && header.refToMessageId().isEmpty()) {
            throw Refusal.unsupported("The acknowledgment has no RefToMessageId");
        }
        RuleSet rules = engine.rules();
        // An acknowledgment is judged by the copy that it refers to. Its sender may be empty, or a system further on.
        boolean judgedLater = header.messageClass().isAcknowledgment()
                && rules.loginsOf(header.sender()).isEmpty();
        if (!judgedLater && !rules.maySpeakFor(login, header.sender())) {
            String who = login.equals(Logins.ANONYMOUS) ? "A caller without a login" : "The login " + login;
            throw Refusal.forbidden(who + " may not send messages as "
                    + (header.sender().isEmpty()
                            ? "an unnamed sender"
                            : Printable.shown(header.sender().toString())));
        }
    }

    /** The message as a route gets it: with this engine's hop, and without the sender's WS-Security credentials. */
    XiMessage entered(XiMessage message) {
        Envelope envelope = message.envelope();
        String name = engine.engineName();
        if (envelope.hops().stream().anyMatch(hop -> hop.engine().equalsIgnoreCase(name))) {
            throw Refusal.loop("The message has passed the engine " + name + " before, so it runs in a loop."
                    + " If these are two engines, give each its own engineName");
        }
        List<Hop> hops = new ArrayList<>(envelope.hops());
        hops.add(Hop.of(name, envelope.requireHeader().messageId(), Instant.now()));
        List<String> blocks = new ArrayList<>();
        for (String block : envelope.otherBlocks()) {
            if (!SECURITY.matcher(block).lookingAt()) {
                blocks.add(block);
            } else if (block.contains("EncryptedKey") || block.contains("EncryptedData")) {
                throw Refusal.unsupported(
                        "The message is encrypted. Switch message security off in the sender, and use TLS");
            }
        }
        return new XiMessage(envelope.withHops(hops).withOtherBlocks(blocks), message.documents());
    }
}
