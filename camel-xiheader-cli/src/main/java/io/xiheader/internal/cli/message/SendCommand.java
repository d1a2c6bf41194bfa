// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.message;

import io.xiheader.component.exchange.XiException;
import io.xiheader.format.xi.Envelope;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.cli.options.TlsOptions;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import io.xiheader.internal.format.xi.XiMessage;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Responses;
import io.xiheader.internal.support.ErrorTexts;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "send",
        description = "Posts a message in the XI protocol. The response to a synchronous call goes to standard output.",
        footer = {"", "XIHEADER_USER and XIHEADER_PASSWORD set the login."})
public final class SendCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    MessageFile file;

    @Parameters(index = "1", paramLabel = "URL", description = "Such as http://127.0.0.1:8080/sap/xi/engine.")
    String url;

    @Option(names = "--new-id", description = "Give the message a new id, so that it is not taken for a repeat.")
    boolean newId;

    @Mixin
    TlsOptions tls;

    @Override
    public Integer call() throws IOException {
        if (!url.matches("(?i)https?://.+")) {
            throw new ParameterException(spec.commandLine(), "The URL must start with http:// or https://");
        }
        try (Spool spool = new Spool()) {
            XiMessage message = identified(file.read(spool));
            try (MessagePoster client = new MessagePoster(url, EnvironmentSecrets.senderLogin(), tls);
                    SubExchange call = client.send(message)) {
                report(message.envelope().requireHeader(), call);
            }
        }
        return 0;
    }

    private XiMessage identified(SavedMessage saved) {
        XiHeader.Builder header = saved.header().completed().toBuilder();
        if (newId) {
            header.messageId(MessageId.random());
        }
        Envelope old = saved.envelope();
        return new XiMessage(
                new Envelope(
                        header.build(),
                        old.ack(),
                        old.error(),
                        old.fault(),
                        old.hops(),
                        old.otherBlocks(),
                        old.manifest()),
                saved.documents());
    }

    private void report(XiHeader request, SubExchange call) throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        Optional<Throwable> failure = call.failure();
        if (request.isBestEffort() && (failure.isEmpty() || Responses.isFault(call.message()))) {
            Terminal.write(Bodies.of(call.message()));
        }
        if (failure.isPresent()) {
            // Our own text says all; its causes add only the names of Java classes.
            String reason = failure.get() instanceof XiException ours
                    ? String.valueOf(ours.getMessage())
                    : ErrorTexts.of(failure.get());
            throw new BadInputException(ErrorTexts.masked(url) + ": " + reason, failure.get());
        }
        if (!request.isBestEffort()) {
            out.println("Accepted: " + request.messageId());
        }
    }
}
