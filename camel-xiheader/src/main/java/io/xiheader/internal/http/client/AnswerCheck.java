// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.client;

import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.http.XiApplicationFaultException;
import io.xiheader.component.http.XiFaultException;
import io.xiheader.component.http.XiTransportException;
import io.xiheader.format.xi.Ack;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageClass;
import io.xiheader.header.XiHeader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges what a receiver answered. The body decides, since SAP systems send errors with status 200 too. */
final class AnswerCheck {
    /** XIProtocol is not among them: Java engines report passing failures under it too. */
    private static final Set<String> PERMANENT_CATEGORIES = Set.of("XIProxy", "Application");

    private AnswerCheck() {}

    /** Returns if this XI message says that the request arrived, or is its response or application fault. */
    static void ofMessage(XiHeader request, int status, Envelope answer) {
        XiHeader header = answer.header();
        XiError error = answer.error();
        boolean call = isCall(request);
        if (header != null
                && header.refToMessageId()
                        .filter(id -> !id.equals(request.messageId()))
                        .isPresent()) {
            throw new XiTransportException(
                    Prospect.RETRY,
                    "The receiver's answer refers to another message, " + header.get(HeaderField.REF_TO_MESSAGE_ID),
                    status,
                    null);
        }
        if (!call && error != null && error.isDuplicate()) {
            return;
        }
        if (header != null && header.messageClass() == MessageClass.APPLICATION_ERROR) {
            throw new XiApplicationFaultException(answer, status);
        }
        if (header == null || answer.isFailure()) {
            throw new XiFaultException(prospect(answer, status), answer, status);
        }
        MessageClass got = header.messageClass();
        boolean expected = call ? got == MessageClass.APPLICATION_RESPONSE : got != MessageClass.APPLICATION_MESSAGE;
        if (!expected || status / 100 != 2) {
            throw new XiTransportException(
                    Prospect.RETRY,
                    "The receiver answered with status " + status + " and a message of class " + got + "; expected "
                            + (call ? "a response" : "an acknowledgment"),
                    status,
                    null);
        }
    }

    /** Returns if an answer without a body says that the request arrived. */
    static void ofEmpty(XiHeader request, int status) {
        boolean accepted =
                request.messageClass().isAcknowledgment() ? status / 100 == 2 : status == 202 && !isCall(request);
        if (!accepted) {
            throw notXi(status, "no body", null);
        }
    }

    static XiTransportException ofUnreadable(int status, XiFormatException problem) {
        return switch (problem.kind()) {
            case NOT_XI, DOCTYPE, MALFORMED ->
                notXi(status, "something that is no XI message, such as a login or error page", problem);
            default ->
                new XiTransportException(
                        Statuses.isDown(status) ? Prospect.RECEIVER_DOWN : Prospect.RETRY,
                        "The receiver's answer cannot be read. " + problem.getMessage(),
                        status,
                        problem);
        };
    }

    static boolean isCall(XiHeader request) {
        return request.isBestEffort() && !request.messageClass().isAcknowledgment();
    }

    private static XiTransportException notXi(int status, String body, @Nullable Throwable cause) {
        String advice = Statuses.advice(status);
        return new XiTransportException(
                Statuses.prospect(status),
                "The receiver answered with HTTP status " + status + " and " + body
                        + (advice.isEmpty() ? "" : ". " + advice),
                status,
                cause);
    }

    private static Prospect prospect(Envelope answer, int status) {
        XiError error = answer.error();
        String retry = error == null ? "" : error.retry();
        String category = answer.ack() == null ? "" : answer.ack().category();
        if (Statuses.refusesLogin(status)) {
            return Prospect.RECEIVER_DOWN; // whatever the fault says: the next message would try the same password
        }
        if (retry.equals("M") || retry.equals("N")) {
            return Prospect.PERMANENT;
        }
        if (Statuses.isDown(status)) {
            return Prospect.RECEIVER_DOWN;
        }
        if (retry.equals("A") || category.equalsIgnoreCase(Ack.TRANSIENT)) {
            return Prospect.RETRY;
        }
        return category.equalsIgnoreCase(Ack.PERMANENT)
                        || (error != null && PERMANENT_CATEGORIES.contains(error.category()))
                ? Prospect.PERMANENT
                : Prospect.RETRY;
    }
}
