// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.XiFaultException;
import io.xiheader.content.Content;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.text.Causes;
import io.xiheader.routing.RoutingException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** What the server says to a sender. */
public final class Answers {

    record Answer(int status, Map<String, String> headers, Content body) {
        static Answer of(int status, XiMessage message) {
            WireMessage wire = XiWriter.write(message);
            return new Answer(status, Map.of("Content-Type", wire.contentType()), wire.content());
        }

        static Answer text(int status, String text) {
            return new Answer(
                    status,
                    Map.of("Content-Type", "text/plain; charset=utf-8"),
                    Content.of((text + "\n").getBytes(UTF_8)));
        }

        Answer with(String header, String value) {
            Map<String, String> more = new HashMap<>(headers);
            more.put(header, value);
            return new Answer(status, more, body);
        }

        void sendTo(HttpCall call) throws IOException {
            call.respond(status, headers, call.method().equals("HEAD") ? Content.EMPTY : body);
        }
    }

    private Answers() {}

    /** The transport acknowledgment, in the form that SAP's Java engines give it. A duplicate gets the same. */
    static Answer acknowledgment(XiHeader request, Set<AckKind> notSupported) {
        XiHeader header = request.response().toBuilder()
                .messageClass(MessageClass.SYSTEM_ACK)
                .set(HeaderField.QUALITY_OF_SERVICE, null)
                .sender(Address.NONE)
                .build();
        return Answer.of(
                200, XiMessage.of(Envelope.of(header).withAck(new Ack(Ack.Status.OK, "", false, notSupported))));
    }

    /** The response to a synchronous call: what its route left on the exchange. */
    static Answer response(XiHeader request, Message result) throws IOException {
        XiHeader left = XiHeaders.of(result);
        boolean fault = left.messageClass() == MessageClass.APPLICATION_ERROR;
        if (left.messageClass().isAcknowledgment() && !fault) {
            throw new XiException(
                    Prospect.PERMANENT, "The receiver gave no response, but a message of class " + left.messageClass());
        }
        // A receiver's own response has another id, and its sender and receiver are swapped already.
        boolean fromReceiver = left.messageClass() != MessageClass.APPLICATION_MESSAGE
                && left.has(HeaderField.MESSAGE_ID)
                && left.refToMessageId().isPresent()
                && !left.messageId().equals(request.messageId());
        Address responder = fromReceiver ? left.sender() : left.receiver();
        XiHeader.Builder header = request.response().toBuilder()
                .messageClass(fault ? MessageClass.APPLICATION_ERROR : MessageClass.APPLICATION_RESPONSE)
                .sender(responder.isEmpty() ? request.receiver() : responder)
                .dynamicConfiguration(left.dynamicConfiguration());
        if (fromReceiver) {
            header.messageId(left.messageId());
        }
        Envelope envelope =
                XiMessages.envelope(result, header.build()).withHops(List.of()).withOtherBlocks(List.of());
        return Answer.of(200, new XiMessage(envelope, XiDocuments.of(result)));
    }

    /** A SOAP fault. Only the texts of our own exceptions are shown: any other may hold a URI, a path or a password. */
    static Answer fault(Throwable failure, @Nullable XiHeader request) {
        Throwable ours = ours(failure);
        if (ours instanceof Refusal refusal) {
            return fault(refusal.status(), refusal.error(), refusal.isRetryable());
        }
        Optional<Throwable> shortOfMemory = Causes.of(failure)
                .filter(cause -> cause instanceof MemoryBudgetException memory && !memory.isTooLarge())
                .findFirst();
        if (shortOfMemory.isPresent()) {
            return fault(Refusal.unavailable("The server is busy: " + text(shortOfMemory.get())), request)
                    .with("Retry-After", "5");
        }
        if (ours instanceof XiFormatException format
                && (request == null || format.kind() == XiFormatException.Kind.TOO_LARGE)) {
            boolean large = format.kind() == XiFormatException.Kind.TOO_LARGE;
            return fault(
                    large ? 413 : 500,
                    XiError.of("XIProtocol", "PARSING", large ? "TOO_LARGE" : "GENERAL", text(format)),
                    false);
        }
        if (ours == null) {
            String reference = request == null ? "" : " under the id " + request.messageId();
            return fault(
                    500,
                    XiError.internal("The message could not be processed. The server's log has the cause" + reference),
                    true);
        }
        boolean retryable = ours instanceof XiException known && known.isRetryable();
        XiError passedOn = Causes.of(ours)
                .flatMap(cause ->
                        Stream.ofNullable(cause instanceof XiFaultException received ? received.error() : null))
                .findFirst()
                .orElse(null);
        if (passedOn != null && !passedOn.isDuplicate()) {
            XiError coded = XiError.of(passedOn.category(), passedOn.area(), passedOn.code(), text(ours));
            return fault(500, coded.withParameters(passedOn.parameters()), retryable);
        }
        Optional<XiError> unroutable = Causes.first(ours, RoutingException.class)
                .map(cause -> XiError.of(
                        "XIServer", "RCVR_DETERMINATION", cause.kind().name(), text(ours)));
        return fault(500, unroutable.orElseGet(() -> XiError.internal(text(ours))), retryable);
    }

    /** The outermost exception in the chain whose text is safe to show. */
    private static @Nullable Throwable ours(Throwable failure) {
        return Causes.of(failure)
                .filter(cause -> cause instanceof XiException
                        || cause instanceof XiFormatException
                        || cause instanceof InvalidHeaderException)
                .findFirst()
                .orElse(null);
    }

    private static Answer fault(int status, XiError error, boolean retryable) {
        return Answer.of(
                status,
                XiMessage.of(Envelope.fault(retryable ? "Server" : "Client", error.withRetry(retryable ? "A" : "M"))));
    }

    private static String text(Throwable ours) {
        return String.valueOf(ours.getMessage());
    }
}
