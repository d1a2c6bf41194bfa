// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.content.ContentTypes;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.memory.MemoryBudget;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.service.ServiceSupport;

/** Runs a mapping that was written for PI on the exchange's message. */
public final class MapStep extends ServiceSupport implements Processor {
    /** The exchange property that holds the interfaces of a split, while the body is its envelope. */
    static final String SPLIT = "CamelXiSplitInterfaces";
    /** The exchange property that holds the URI of an operation mapping, which also maps the answer. */
    static final String ANSWER_MAPPING = "CamelXiAnswerMapping";

    /** A first guess at a tree's size, as a multiple of its text. */
    private static final int TREE_FACTOR = 5;

    private final XiEngine engine;
    private final MappingLibrary library;
    private final String uri;
    private final String name;
    private final Map<String, String> parameters;
    private final MappingLibrary.Entry entry;

    public MapStep(XiEngine engine, MappingLibrary library, String uri, String resource, Map<String, Object> query) {
        this.engine = engine;
        this.library = library;
        this.uri = uri;
        this.name = resource.replaceFirst(".*[/\\\\:]", "");
        this.parameters = MappingLibrary.texts(query);
        this.entry = library.entry(resource, parameters);
    }

    @Override
    protected void doStart() {
        entry.mapping();
    }

    @Override
    public void process(Exchange exchange) throws IOException {
        Message message = exchange.getMessage();
        XiHeader header = Arrival.complete(message);
        Mapping mapping;
        ValueMappings values;
        try {
            mapping = entry.mapping();
            values = library.valueFiles(engine.rules()).current();
        } catch (MappingException e) {
            // Worth retrying: mending the file is to mend the backlog.
            throw new XiException(Prospect.RETRY, "The mapping " + name + " cannot be loaded", e);
        }
        EndpointLookups lookups = new EndpointLookups(engine, parameters);
        List<Part> attachments = XiDocuments.attachments(message);
        MappingRun run = new MappingRun(header)
                .parameters(parameters)
                .valueMappings(values)
                .lookups(lookups);
        run.attachments().addAll(attachments);
        Content input = Bodies.of(message);
        run.contentType(typeOf(message));
        Content output;
        try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(TREE_FACTOR * input.size())) {
            run.memory(memory::use);
            output = SpooledOutput.collect(Bodies.spool(exchange), out -> run.apply(mapping, input, out));
        } catch (MappingException | MemoryBudgetException e) {
            throw failure(e, lookups);
        }
        if (!run.dynamicConfiguration().equals(header.dynamicConfiguration().asMap())) {
            XiHeaders.set(
                    message,
                    header.toBuilder()
                            .dynamicConfiguration(DynamicConfiguration.of(run.dynamicConfiguration()))
                            .build());
        }
        if (!run.attachments().equals(attachments)) {
            XiDocuments.setAttachments(message, run.attachments());
        }
        Bodies.set(message, output);
        setType(message, run.contentType());
        exchange.setProperty(SPLIT, run.split().isEmpty() ? null : run.split());
        if (mapping.mapsAnswers()) {
            exchange.setProperty(ANSWER_MAPPING, uri);
        }
    }

    /** A mapping's failure for its author: with its line breaks, and with the cause that the text leaves out. */
    public static String explain(XiException failure) {
        String text = String.valueOf(failure.getMessage());
        if (failure.isRetryable()) {
            return ErrorTexts.of(Objects.requireNonNullElse(failure.getCause(), failure));
        }
        return Causes.innermost(failure) instanceof RuntimeException bug
                        && !(bug instanceof MappingException)
                        && bug.getMessage() != null
                        && !text.contains(bug.getMessage())
                ? text + ": " + bug.getMessage()
                : text;
    }

    private XiException failure(RuntimeException e, EndpointLookups lookups) {
        Optional<MemoryBudgetException> memory = Causes.first(e, MemoryBudgetException.class);
        if (memory.isPresent()) {
            return new XiException(
                    memory.get().isTooLarge() ? Prospect.PERMANENT : Prospect.RETRY,
                    "The mapping " + name + " cannot run: " + memory.get().getMessage(),
                    memory.get());
        }
        Throwable cause = lookups.failure().map(Throwable.class::cast).orElse(e);
        // A mapping may call a server by itself. Its other I/O failures are mostly a parser's report of bad input.
        boolean mayPass = Causes.of(cause)
                .anyMatch(each -> (each instanceof MappingException ours && ours.isRetryable())
                        || each instanceof SocketException
                        || each instanceof InterruptedIOException
                        || each instanceof UnknownHostException);
        return new XiException(
                mayPass ? Prospect.RETRY : Prospect.PERMANENT,
                "The mapping " + name + " failed: " + e.getMessage(),
                cause);
    }

    /** The body's type, with the encoding that its bytes really have. */
    private static String typeOf(Message message) {
        String type = Objects.toString(message.getHeader(Exchange.CONTENT_TYPE), "");
        Charset charset = Bodies.charset(message);
        if (!charset.equals(UTF_8)) {
            return type.split(";", 2)[0] + "; charset=" + charset.name();
        }
        return message.getBody() instanceof CharSequence ? type.split(";", 2)[0] : type;
    }

    static void setType(Message message, String type) {
        XiHeaders.setOrRemove(message, Exchange.CONTENT_TYPE, type.isEmpty() || type.startsWith(";") ? null : type);
        Charset charset = ContentTypes.charset(type);
        XiHeaders.setOrRemove(message, Exchange.CHARSET_NAME, charset == null ? null : charset.name());
    }
}
