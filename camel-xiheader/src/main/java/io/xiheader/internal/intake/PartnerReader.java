// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.intake;

import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.QualityOfService;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.json.JsonRules;
import io.xiheader.internal.format.json.JsonToXml;
import io.xiheader.internal.format.mime.MediaType;
import io.xiheader.internal.format.soap.SoapMessage;
import io.xiheader.internal.format.soap.SoapReader;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a message of what a sender sends in the format {@code soap}, {@code json} or {@code payload}. */
public final class PartnerReader {
    /** A message, and the version of its SOAP envelope if it had one. */
    public record Read(XiMessage message, @Nullable SoapVersion soap) {}

    private PartnerReader() {}

    /**
     * Reads the data with the sender's settings.
     *
     * @param stated what the transport says about the message
     * @param bare whether a SOAP sender has left the envelope out
     */
    public static Read read(Sender sender, XiHeader stated, Part sent, boolean bare, Spool spool, XiLimits limits)
            throws IOException {
        Part data = inEncodingOf(sender, sent);
        if (sender.format().equals("soap") && !bare) {
            SoapMessage soap = SoapReader.read(data, spool, limits);
            Envelope fault = soap.fault();
            if (fault != null) {
                throw Refusal.unsupported("This is a fault and no message: " + fault.failureSummary());
            }
            String block = soap.notUnderstood();
            if (block != null) {
                throw Refusal.unsupported("The SOAP header block " + Printable.shown(block)
                        + " has mustUnderstand, but it would not be passed on. Leave it out, or make it optional");
            }
            XiHeader own = soap.id() == null
                    ? stated
                    : stated.toBuilder().messageId(soap.id()).build();
            return new Read(XiMessage.of(header(sender, own), soap.documents()), soap.version());
        }
        // A GET has nothing to convert, unless there is a root to stand for it.
        boolean json = sender.format().equals("json");
        boolean empty = data.content().size() == 0;
        if (json && empty && !mayBeEmpty(stated)) {
            throw Refusal.unsupported("The document is empty; expected JSON");
        }
        boolean converts =
                json && (!empty || sender.option(SenderOption.JSON_ROOT).isPresent());
        Part document = converts ? JsonToXml.convert(data, jsonRules(sender), spool) : data;
        return new Read(XiMessage.of(header(sender, stated), Documents.of(document)), null);
    }

    /** The data with the sender's {@code encoding} in its content type. A payload is recoded instead. */
    static Part inEncodingOf(Sender sender, Part data) {
        return sender.option(SenderOption.ENCODING)
                .filter(any -> !sender.format().equals("payload")
                        && MediaType.parse(data.contentType()).charset() == null)
                .map(charset -> Part.of(data.name(), data.contentType() + "; charset=" + charset, data.content()))
                .orElse(data);
    }

    public static JsonRules jsonRules(Sender sender) {
        return JsonRules.of(
                sender.option(SenderOption.JSON_ROOT).orElse(""),
                sender.option(SenderOption.JSON_NAMESPACE).orElse(""),
                Set.copyOf(sender.option(SenderOption.JSON_ARRAYS).orElse(List.of())),
                sender.option(SenderOption.JSON_TYPES).orElse(Map.of()));
    }

    /** The complete header of one of this sender's messages. */
    static XiHeader header(Sender sender, XiHeader stated) {
        InterfaceName own = sender.senderInterface();
        InterfaceName named = stated.senderInterface();
        boolean completes =
                own.isEmpty() || (own.namespace().isEmpty() && own.name().equals(named.name()));
        QualityOfService quality = quality(sender, stated);
        String queue = stated.has(HeaderField.QUEUE_ID)
                ? stated.get(HeaderField.QUEUE_ID)
                : sender.option(SenderOption.QUEUE_ID).orElse("");
        return stated.toBuilder()
                .sender(sender.address())
                .senderInterface(completes ? named : own)
                .set(HeaderField.PROCESSING_MODE, null)
                .qualityOfService(quality)
                .set(HeaderField.QUEUE_ID, quality == QualityOfService.EXACTLY_ONCE_IN_ORDER ? queue : null)
                .build()
                .completed();
    }

    private static boolean mayBeEmpty(XiHeader stated) {
        return stated.dynamicConfiguration()
                .get(AdapterAttributes.REST, "operation")
                .filter(method -> method.equals("GET") || method.equals("DELETE"))
                .isPresent();
    }

    /** A caller may ask for order, but cannot give it up, nor change whether it waits for a response. */
    private static QualityOfService quality(Sender sender, XiHeader stated) {
        QualityOfService asked = stated.has(HeaderField.QUALITY_OF_SERVICE) ? stated.qualityOfService() : null;
        if (asked != QualityOfService.BEST_EFFORT && stated.has(HeaderField.QUEUE_ID)) {
            asked = QualityOfService.EXACTLY_ONCE_IN_ORDER;
        }
        QualityOfService configured = sender.qualityOfService().orElse(null);
        if (configured == null) {
            return asked == null ? QualityOfService.EXACTLY_ONCE : asked;
        }
        if (asked != null && (asked == QualityOfService.BEST_EFFORT) != (configured == QualityOfService.BEST_EFFORT)) {
            throw Refusal.unsupported(
                    "The caller asks for " + asked + ", but this sender's messages are " + configured);
        }
        return asked == QualityOfService.EXACTLY_ONCE_IN_ORDER ? asked : configured;
    }
}
