// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.header.AckKind;
import io.xiheader.header.Address;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.WireMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.format.xi.XiWriter;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.message.XiMessages;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** What the server says to a sender. */
public final class Answers {

    record Answer(int status, Map<String, String> headers, Content body) {
        static Answer of(int status, XiMessage message) {
            WireMessage wire = XiWriter.write(message);
            return new Answer(status, Map.of("Content-Type", wire.contentType()), wire.content());
        }

        static Answer of(int status, Part document) {
            String type = document.contentType();
            return new Answer(status, type.isEmpty() ? Map.of() : Map.of("Content-Type", type), document.content());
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
        return Answer.of(200, responseOf(request, result));
    }

    static XiMessage responseOf(XiHeader request, Message result) throws IOException {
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
        return new XiMessage(envelope, XiDocuments.of(result));
    }

    /** A SOAP fault with an Error block. */
    static Answer fault(Throwable failure, @Nullable XiHeader request) {
        ShownFailure shown = ShownFailure.of(failure, request);
        XiError error = shown.error().withRetry(shown.retryable() ? "A" : "M");
        return shown.completed(Answer.of(
                shown.status(), XiMessage.of(Envelope.fault(shown.retryable() ? "Server" : "Client", error))));
    }
}
