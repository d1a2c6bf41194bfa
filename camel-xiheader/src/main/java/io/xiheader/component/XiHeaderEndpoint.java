// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import io.xiheader.component.adapter.AdapterOptions;
import io.xiheader.component.format.Format;
import io.xiheader.component.format.FormatOptions;
import io.xiheader.component.http.HttpOptions;
import io.xiheader.component.queue.QueueOptions;
import io.xiheader.internal.arrival.Authority;
import io.xiheader.internal.arrival.Send;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.http.client.ClientAddress;
import io.xiheader.internal.http.client.XiClient;
import io.xiheader.internal.http.server.XiServer;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.steps.delivery.DeliverStep;
import io.xiheader.internal.steps.delivery.Outlets;
import io.xiheader.internal.steps.form.AdapterSettings;
import io.xiheader.internal.steps.form.HdrForm;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.PartnerForms;
import io.xiheader.internal.steps.form.TextForm;
import io.xiheader.internal.steps.form.WireForms;
import io.xiheader.internal.steps.form.XiForm;
import io.xiheader.internal.steps.mapping.MapStep;
import io.xiheader.internal.steps.queue.EnqueueStep;
import io.xiheader.internal.steps.queue.ResequencerConsumer;
import io.xiheader.internal.steps.routing.DetermineStep;
import io.xiheader.internal.steps.routing.PrioritizeStep;
import java.util.Map;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.EndpointServiceLocation;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/** Exchange messages with SAP systems in the XI protocol, and route and prioritize them as SAP PI does. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "xiheader",
        title = "XI Header",
        syntax = "xiheader:step:argument",
        category = {Category.MESSAGING},
        lenientProperties = true, // for a mapping's parameters and a client's query; the other steps are strict
        headersClass = XiHeaderConstants.class)
public class XiHeaderEndpoint extends DefaultEndpoint implements EndpointServiceLocation {
    @UriPath(description = "What the endpoint does.")
    @Metadata(required = true)
    private Step step;

    @UriPath(
            description =
                    "The path of the server, the URL of the client, the name of the queue, or the mapping: the resource"
                            + " of a stylesheet, a message mapping or an operation mapping, or class:NAME for a Java mapping.")
    private String argument;

    @UriParam(
            label = "producer,read,write",
            defaultValue = "auto",
            description = "The wire form. For write, auto means xi.")
    private Format format = Format.auto;

    @UriParam(
            label = "producer,read,write",
            description =
                    "A content conversion between text and XML: its name in the rules or the registry, or a resource such as classpath:statement.yaml. With it, write adds a wire form only if format names one.")
    private @Nullable String conversion;

    @UriParam
    private HttpOptions http;

    @UriParam
    private AdapterOptions adapters;

    @UriParam
    private FormatOptions formats = new FormatOptions();

    @UriParam
    private QueueOptions queue;

    private Map<String, Object> foreignQuery = Map.of();

    XiHeaderEndpoint(String uri, XiHeaderComponent component, Step step, String argument) {
        super(uri, component);
        this.step = step;
        this.argument = argument;
        this.http = step == Step.client
                ? component.getHttp().copyForClient()
                : component.getHttp().copy();
        this.adapters = component.getAdapters().copy();
        this.queue = component.getQueue().copy();
    }

    @Override
    public Producer createProducer() {
        return new StepProducer(this, createStep());
    }

    private Processor createStep() {
        ComponentEngine engine = getComponent().runningState();
        return switch (step) {
            case read -> readStep(engine);
            case write ->
                conversion == null
                        ? writeStep(engine)
                        : TextForm.writer(
                                engine, conversion, format == Format.auto ? exchange -> {} : writeStep(engine));
            case client -> new XiClient(engine, ClientAddress.of(argument, foreignQuery, http), http);
            case server ->
                throw new IllegalArgumentException("xiheader:server is for from(); to send, use xiheader:client:URL");
            case determine ->
                new DetermineStep(
                        engine,
                        header -> engine.openStore()
                                .map(store -> store.knows(header))
                                .orElse(false));
            case prioritize -> new PrioritizeStep(engine);
            case queue -> new EnqueueStep(engine, engine::store, argument, queue);
            case deliver -> deliverStep(engine);
            case map -> new MapStep(engine, engine.mappings(), getEndpointUri(), argument, foreignQuery);
        };
    }

    private Processor readStep(XiEngine engine) {
        Processor reader = Authority.checkingSender(engine, wireForms().reader(format));
        return conversion == null ? reader : TextForm.reader(engine, conversion, reader);
    }

    private Processor writeStep(XiEngine engine) {
        Processor writer = wireForms().writer(format == Format.auto ? Format.xi : format);
        // These forms carry no message id, so none has to be settled before they are written.
        return format == Format.hdr || format == Format.json || format == Format.payload
                ? writer
                : exchange -> {
                    Send.writing(engine, exchange);
                    writer.process(exchange);
                };
    }

    private Processor deliverStep(XiEngine engine) {
        return new DeliverStep(engine, new Outlets(engine, http, adapterSettings()));
    }

    private WireForms wireForms() {
        return new WireForms(
                new XiForm(http),
                new HdrForm(adapterSettings()),
                new JmsForm(adapterSettings()),
                PartnerForms.soap(adapters.getSoapAction(), XiMessages.limitsOf(http)),
                PartnerForms.json(formats),
                PartnerForms.idoc(adapters.getSoapAction(), formats));
    }

    private AdapterSettings adapterSettings() {
        return new AdapterSettings(adapters.getAdapter(), adapters.getNormalPriority(), adapters.getSoapAction());
    }

    @Override
    public Consumer createConsumer(Processor route) throws Exception {
        ComponentEngine engine = getComponent().runningState();
        Consumer consumer = switch (step) {
            case server -> new XiServer(this, route, engine, argument, http);
            case queue ->
                new ResequencerConsumer(this, route, engine, engine::store, argument, queue, deliverStep(engine));
            default ->
                throw new IllegalArgumentException(
                        "xiheader:" + step + " is for to(); from() takes xiheader:server and xiheader:queue");
        };
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public XiHeaderComponent getComponent() {
        return (XiHeaderComponent) super.getComponent();
    }

    @Override
    public boolean isRemote() {
        return step == Step.server || step == Step.client;
    }

    @Override
    public @Nullable String getServiceUrl() {
        return step == Step.client ? URISupport.sanitizeUri(argument) : null;
    }

    @Override
    public String getServiceProtocol() {
        return "xi";
    }

    @Override
    public boolean isLenientProperties() {
        return step == Step.client || step == Step.map;
    }

    void setForeignQuery(Map<String, Object> foreignQuery) {
        this.foreignQuery = foreignQuery;
    }

    public Step getStep() {
        return step;
    }

    public void setStep(Step step) {
        this.step = step;
    }

    public String getArgument() {
        return argument;
    }

    public void setArgument(String argument) {
        this.argument = argument;
    }

    public Format getFormat() {
        return format;
    }

    public void setFormat(Format format) {
        this.format = format;
    }

    public @Nullable String getConversion() {
        return conversion;
    }

    public void setConversion(@Nullable String conversion) {
        this.conversion = conversion;
    }

    public HttpOptions getHttp() {
        return http;
    }

    public void setHttp(HttpOptions http) {
        this.http = http;
    }

    public AdapterOptions getAdapters() {
        return adapters;
    }

    public void setAdapters(AdapterOptions adapters) {
        this.adapters = adapters;
    }

    public FormatOptions getFormats() {
        return formats;
    }

    public void setFormats(FormatOptions formats) {
        this.formats = formats;
    }

    public QueueOptions getQueue() {
        return queue;
    }

    public void setQueue(QueueOptions queue) {
        this.queue = queue;
    }
}
