// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.receiver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.http.XiApplicationFaultException;
import io.xiheader.component.http.XiFaultException;
import io.xiheader.component.http.XiTransportException;
import io.xiheader.content.Part;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.content.ContentTypes;
import io.xiheader.internal.format.idoc.IdocWriter;
import io.xiheader.internal.format.soap.SoapMessage;
import io.xiheader.internal.format.soap.SoapReader;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.http.client.Statuses;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.steps.form.IdocForm;
import io.xiheader.internal.steps.form.SoapForm;
import io.xiheader.internal.steps.form.WireForm;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Decides what a receiver's answer means, in the receiver's format. */
record ReplyCheck(@Nullable WireForm form, XiLimits limits) {
    private static final int HEAD_BYTES = 16 << 10;
    private static final int KEPT_CHARACTERS = 1000;

    /** The fault codes that blame the message. */
    private static final Set<String> CALLERS_FAULTS = Set.of("Client", "Sender", "VersionMismatch", "MustUnderstand");

    /** Returns if the copy is delivered. After a call the exchange then holds the response. */
    void of(Reply reply, boolean call, Exchange copy) throws Exception {
        copy.setException(null);
        try {
            if (form instanceof SoapForm || (form instanceof IdocForm idoc && idoc.soapAction() != null)) {
                soap(reply, call, copy);
            } else if (!reply.ok() || (form instanceof IdocForm && !acceptsIdocs(reply))) {
                throw failure(reply, reply.ok() ? ", but did not confirm the IDoc" : "");
            } else if (call) {
                XiDocuments.setMain(copy.getMessage(), reply.body());
                if (form != null && form.recognises(copy)) {
                    form.read(copy);
                }
            }
        } catch (XiFormatException broken) {
            throw reply.ok()
                    ? new XiTransportException(
                            Prospect.RETRY,
                            "The receiver's answer cannot be read. " + broken.getMessage(),
                            reply.status(),
                            body(reply))
                    : failure(reply, "");
        }
    }

    private void soap(Reply reply, boolean call, Exchange copy) throws IOException {
        // The endpoint's okStatusCodeRange may count more than 2xx as a success.
        boolean widened = reply.ok() && reply.status() >= 300;
        if (!SoapReader.isSoap(reply.body())) {
            if (!reply.ok() || call || !(widened || head(reply).isBlank())) {
                throw failure(reply, reply.ok() ? ", but with no SOAP message" : "");
            }
            return;
        }
        SoapMessage soap = SoapReader.read(reply.body(), Bodies.spool(copy), limits);
        Envelope fault = soap.fault();
        if (fault == null && !reply.ok()) {
            throw failure(reply, "");
        }
        boolean down = reply.status() >= 300 && Statuses.prospect(reply.status()) == Prospect.RECEIVER_DOWN;
        if (call && (fault == null || (soap.isApplicationFault() && !down))) {
            SoapForm.take(soap, copy);
            if (fault != null) {
                throw new XiApplicationFaultException(fault, reply.status());
            }
        } else if (fault != null) {
            String code = Objects.requireNonNull(fault.fault()).code().split("\\.", 2)[0];
            Prospect prospect = CALLERS_FAULTS.contains(code) ? Prospect.PERMANENT : Prospect.RETRY;
            throw new XiFaultException(
                    down ? Prospect.RECEIVER_DOWN : prospect,
                    fault,
                    reply.status(),
                    soap.isApplicationFault() ? body(reply) : null);
        }
    }

    /** An SAP system says so in a page. Any other page, such as that of a login, is no confirmation. */
    private static boolean acceptsIdocs(Reply reply) throws IOException {
        String head = head(reply);
        return head.contains(IdocWriter.ACCEPTED)
                || !(head.toLowerCase(Locale.ROOT).contains("<html") || head.contains("IDoc-XML-inbound"));
    }

    private static XiTransportException failure(Reply reply, String flaw) throws IOException {
        String advice = Statuses.advice(reply.status());
        return new XiTransportException(
                Statuses.prospect(reply.status()),
                "The receiver answered with status " + reply.status() + flaw + (advice.isEmpty() ? "" : ". " + advice),
                reply.status(),
                body(reply));
    }

    /** The start of the answer, as an exception's cause: operators see causes, but the message's sender does not. */
    private static @Nullable Throwable body(Reply reply) throws IOException {
        String text = head(reply)
                .replaceAll("(?is)<(style|script)\\b.*?(</\\1>|$)", "")
                .strip();
        return text.isEmpty()
                ? null
                : new IOException("Its answer was: " + Printable.shown(text.replaceAll("\\s+", " "), KEPT_CHARACTERS));
    }

    private static String head(Reply reply) throws IOException {
        Part body = reply.body();
        Charset named = ContentTypes.charset(body.contentType());
        try (InputStream in = body.content().open()) {
            return new String(in.readNBytes(HEAD_BYTES), named == null ? UTF_8 : named);
        }
    }
}
