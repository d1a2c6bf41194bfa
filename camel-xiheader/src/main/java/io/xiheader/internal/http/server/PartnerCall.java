// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.server;

import io.xiheader.component.http.HttpCall;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.format.idoc.IdocWriter;
import io.xiheader.internal.format.idoc.IdocWriter.Assignment;
import io.xiheader.internal.format.soap.SoapReader;
import io.xiheader.internal.format.soap.SoapVersion;
import io.xiheader.internal.format.soap.SoapWriter;
import io.xiheader.internal.format.xi.XiLimits;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.http.MessageIdHeader;
import io.xiheader.internal.http.admission.AdmittedCall;
import io.xiheader.internal.http.server.Answers.Answer;
import io.xiheader.internal.intake.IdocPackage;
import io.xiheader.internal.intake.MessageReader;
import io.xiheader.internal.intake.PartnerAddress;
import io.xiheader.internal.intake.PartnerReader;
import io.xiheader.internal.intake.RoutingForecast;
import io.xiheader.internal.intake.SourceMessages;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.routing.Sender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** One request of a sender that speaks SOAP, JSON or IDoc-XML, or posts its payload as it is. */
final class PartnerCall {
    private final Requests requests;
    private final XiEngine engine;
    private final XiLimits limits;
    private final PartnerAddress address;
    private PartnerAnswers answers;
    private List<Sender> senders = List.of();

    /** The message that a failure is about, once it is known. */
    private @Nullable XiHeader header;

    PartnerCall(Requests requests, XiEngine engine, XiLimits limits, PartnerAddress address, HttpCall call) {
        this.requests = requests;
        this.engine = engine;
        this.limits = limits;
        this.address = address;
        SoapVersion version = SoapVersion.ofType(Objects.toString(call.header("Content-Type"), ""));
        this.answers = new PartnerAnswers(address.format(), address.expectsSoap() ? version : null);
    }

    /** At a path that is also one for XI messages, the body decides which protocol it is. */
    Answer receive(RequestReader reader, boolean atXiPath, String login, Exchange exchange, AdmittedCall call) {
        try {
            XiMessage posted = reader.readPlain(
                    call, Bodies.spool(exchange), atXiPath, () -> senders = address.senders(login, engine.rules()));
            if (senders.isEmpty()) {
                return requests.xiMessage(() -> posted, login, exchange, call);
            }
            Part data = Objects.requireNonNull(posted.documents().main());
            XiHeader stated = address.header(call.header(MessageIdHeader.NAME), call.header("SOAPAction"), login);
            return senders.get(0).format().equals("idoc")
                    ? idocs(data, stated, login, exchange, call)
                    : message(data, stated, login, exchange, call);
        } catch (IOException | RuntimeException e) {
            requests.report(header == null ? knownSender() : header, e, login, call);
            return fault(e);
        }
    }

    /** All that is known of a message that could not be read, if its address has told so much. */
    private @Nullable XiHeader knownSender() {
        return senders.size() == 1
                ? XiHeader.builder()
                        .sender(senders.get(0).address())
                        .senderInterface(senders.get(0).senderInterface())
                        .build()
                : null;
    }

    Answer fault(Exception failure) {
        Answer answer = answers.fault(ShownFailure.of(failure, header), header != null);
        return answer.status() == 405 ? answer.with("Allow", address.methods()) : answer;
    }

    private Answer message(Part data, XiHeader stated, String login, Exchange exchange, AdmittedCall call)
            throws IOException {
        Sender sender = senders.get(0);
        PartnerReader.Read read =
                PartnerReader.read(sender, stated, data, address.isBare(), Bodies.spool(exchange), limits);
        answers = new PartnerAnswers(sender.format(), read.soap());
        XiHeader request = read.message().envelope().requireHeader();
        XiMessage message = sender.format().equals("payload")
                ? converted(read.message(), sender, exchange.getMessage())
                : read.message();
        header = request;
        requests.route(MessageReader.posted(message, login, engine), login, exchange, call);
        Answer answer = request.isBestEffort()
                ? answers.response(Answers.responseOf(request, exchange.getMessage()), sender, Bodies.spool(exchange))
                : answers.accepted(Bodies.spool(exchange));
        return answer.with(MessageIdHeader.NAME, request.messageId().toString());
    }

    /** Applies the sender's {@code conversion} and {@code encoding}, as for a file. The rules allow none that splits. */
    private XiMessage converted(XiMessage posted, Sender sender, Message message) throws IOException {
        XiDocuments.set(message, posted.documents());
        SourceMessages unused = SourceMessages.of(message, posted.envelope().requireHeader(), sender, engine.rules());
        return new XiMessage(posted.envelope(), XiDocuments.of(message));
    }

    /** Routes one of a request's several messages, on an exchange of its own. */
    private void routeApart(XiHeader own, IOFunction<Spool, Part> document, String login, AdmittedCall call)
            throws IOException {
        Exchange exchange = requests.server().createExchange(false);
        try {
            XiMessage message = XiMessage.of(own, Documents.of(document.apply(Bodies.spool(exchange))));
            requests.route(MessageReader.posted(message, login, engine), login, exchange, call);
        } finally {
            requests.finish(exchange);
        }
    }

    /** Each IDoc is a message. If one is refused, so is the request; when it comes again, those before are repeats. */
    private Answer idocs(Part data, XiHeader stated, String login, Exchange exchange, AdmittedCall call)
            throws IOException {
        Spool spool = Bodies.spool(exchange);
        SoapVersion soap = SoapReader.versionOf(data).orElse(null);
        answers = new PartnerAnswers("idoc", soap);
        IdocPackage idocs = new IdocPackage(senders, stated, data);
        idocs.check(
                new RoutingForecast(engine.rules(), exchange),
                own -> {
                    header = own;
                    XiMessage unused = MessageReader.posted(XiMessage.of(own, Documents.NONE), login, engine);
                    header = null;
                },
                refused -> header = refused);
        List<Assignment> numbers = new ArrayList<>();
        String[] root = {""};
        idocs.forEach((own, idoc) -> {
            header = own;
            routeApart(own, idoc::document, login, call);
            root[0] = idoc.root();
            if (soap != null) {
                numbers.add(new Assignment(idoc.control().get("DOCNUM"), own.messageId()));
            }
        });
        return Answer.of(
                200,
                soap == null
                        ? IdocWriter.page()
                        : IdocWriter.assignments(root[0], numbers, new SoapWriter(soap, spool)));
    }
}
