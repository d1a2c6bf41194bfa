// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.format.xi.XiError;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.json.XmlToJson;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.soap.SoapWriter;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.PartnerReader;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the server says to a sender that does not speak the XI protocol.
 *
 * @param soap null unless the answers are SOAP messages
 */
record PartnerAnswers(String format, @Nullable SoapVersion soap) {
    /** For an asynchronous message. */
    Answer accepted(Spool spool) throws IOException {
        return soap == null
                ? new Answer(200, Map.of(), Content.EMPTY)
                : Answer.of(200, new SoapWriter(soap, spool).envelope(null, out -> {}));
    }

    /** A call's response, or its application's fault. */
    Answer response(XiMessage response, Sender sender, Spool spool) throws IOException {
        XiError error = response.envelope().error();
        int status = error == null ? 200 : 500;
        Part document = response.documents().main();
        if (soap != null) {
            SoapWriter writer = new SoapWriter(soap, spool);
            return Answer.of(
                    status,
                    error == null
                            ? writer.message(response.documents(), null)
                            : writer.applicationFault(document, error.text()));
        }
        if (document == null) {
            return new Answer(status, Map.of(), Content.EMPTY);
        }
        return Answer.of(
                status,
                format.equals("json") ? XmlToJson.convert(document, PartnerReader.jsonRules(sender), spool) : document);
    }

    /** A request that was read as a message is not at fault itself. */
    Answer fault(ShownFailure failure, boolean wasRead) {
        XiError error = failure.error();
        if (soap != null) {
            try (Spool small = new Spool()) {
                return failure.completed(Answer.of(failure.status(), new SoapWriter(soap, small).systemError(error)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        int status = failure.status() == 500 && !wasRead && !failure.retryable() ? 400 : failure.status();
        String code = error.area().isEmpty() ? error.code() : error.area() + "." + error.code();
        if (!format.equals("json")) {
            return failure.completed(Answer.text(status, code + ": " + error.text()));
        }
        String json = "{\"error\":{\"code\":" + quoted(code) + ",\"text\":" + quoted(error.text()) + "}}";
        return failure.completed(Answer.of(status, Part.of("", XmlToJson.TYPE, Content.of(json.getBytes(UTF_8)))));
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
