// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.http.receiver.HttpOutlet;
import io.xiheader.internal.http.receiver.RequestVariables;
import io.xiheader.internal.jms.JmsAttributes;
import io.xiheader.internal.jms.JmsOutlets;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.ReceiverVariables;
import io.xiheader.internal.message.TextDocuments;
import io.xiheader.internal.message.XiMessages;
import io.xiheader.internal.steps.form.AdapterSettings;
import io.xiheader.internal.steps.form.HdrForm;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.PartnerForms;
import io.xiheader.internal.steps.form.WireForm;
import io.xiheader.internal.steps.form.XiForm;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each receiver the outlet that suits its endpoint and its wire form. The first delivery after a change of the
 * rules closes what the receivers that are gone had open.
 */
public final class Outlets {
    /** Endpoints that hand the exchange itself on, and those whose protocol has attachments. */
    private static final Set<String> CARRY_ATTACHMENTS =
            Set.of("xiheader", "direct", "seda", "bean", "class", "mock", "stub", "kamelet", "smtp", "smtps", "cxf");

    private final XiEngine engine;
    private final HttpOptions http;
    private final AdapterSettings adapters;
    private final Map<Receiver, Known> known = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable RuleSet> sweptFor = new AtomicReference<>();

    public Outlets(XiEngine engine, HttpOptions http, AdapterSettings adapters) {
        this.engine = engine;
        this.http = http;
        this.adapters = adapters;
    }

    /** For a {@code file:} endpoint that is no receiver's. A file appears whole, and is on disk when the call returns. */
    public static Outlet toFolder(Endpoint endpoint, ProducerTemplate template) throws Exception {
        return FileOutlets.toFolder(Receiver.of("folder", endpoint.getEndpointUri()), endpoint, template)
                .orElseGet(() -> new Plain(template, endpoint, false));
    }

    Outlet of(Receiver receiver) throws Exception {
        RuleSet rules = engine.rules();
        if (!rules.equals(sweptFor.getAndSet(rules))) {
            Set<Receiver> current = Set.copyOf(rules.receivers());
            known.forEach((each, open) -> {
                if (!current.contains(each) && known.remove(each, open)) {
                    open.endpoint.retire();
                }
            });
        }
        return new Guarded(receiver, open(receiver).outlet.carriesAttachments());
    }

    private Known open(Receiver receiver) throws Exception {
        Known open = known.get(receiver);
        if (open != null) {
            return open;
        }
        ReceiverEndpoint endpoint = ReceiverEndpoint.open(engine.camelContext(), receiver.endpoint());
        try {
            Known fresh = new Known(endpoint, create(receiver, endpoint));
            open = known.putIfAbsent(receiver, fresh);
            if (open == null) {
                return fresh;
            }
        } catch (Exception e) {
            endpoint.retire();
            throw e;
        }
        endpoint.retire();
        return open;
    }

    private Outlet create(Receiver receiver, ReceiverEndpoint open) throws Exception {
        Endpoint endpoint = open.endpoint();
        ProducerTemplate template = open.template();
        AdapterSettings options = receiver.option(ReceiverOption.ADAPTER)
                .map(adapters::withCommand)
                .orElse(adapters);
        JmsForm jms = new JmsForm(options);
        String format = receiver.option(ReceiverOption.FORMAT).orElse("");
        WireForm bodyForm = switch (format) {
            case "xi" -> new XiForm(http);
            case "hdr" -> new HdrForm(options);
            case "soap" -> PartnerForms.soap(receiver, XiMessages.limitsOf(http));
            case "json" -> PartnerForms.json(receiver);
            case "idoc" -> PartnerForms.idoc(receiver, endpoint.getEndpointUri());
            default -> null;
        };
        Optional<Outlet> toBroker = JmsOutlets.of(endpoint, template, jms, bodyForm);
        if (toBroker.isPresent()) {
            return toBroker.get();
        }
        WireForm form = format.equals("jms") ? jms : bodyForm;
        if (HttpOutlet.isHttp(endpoint)) {
            return new HttpOutlet(receiver, endpoint, template, form, http);
        }
        String scheme = endpoint.getEndpointUri().split(":", 2)[0];
        Outlet outlet = FileOutlets.of(receiver, open)
                .orElseGet(() -> new Plain(template, endpoint, CARRY_ATTACHMENTS.contains(scheme)));
        // The client writes the XI form itself.
        boolean speaksXi = endpoint.getEndpointUri().startsWith("xiheader://client:") && format.equals("xi");
        return form == null || speaksXi ? outlet : new InForm(form, outlet);
    }

    private record Known(ReceiverEndpoint endpoint, Outlet outlet) {}

    /** Keeps the receiver's endpoint open for as long as a copy is on its way, whatever a reload does meanwhile. */
    private final class Guarded implements Outlet {
        private final Receiver receiver;
        private final boolean carriesAttachments;

        Guarded(Receiver receiver, boolean carriesAttachments) {
            this.receiver = receiver;
            this.carriesAttachments = carriesAttachments;
        }

        @Override
        public boolean carriesAttachments() {
            return carriesAttachments;
        }

        @Override
        public void send(Exchange copy) throws Exception {
            Message message = copy.getMessage();
            FileNaming.prepare(copy, receiver, engine.rules());
            JmsAttributes.apply(message, receiver);
            if (open(receiver).outlet instanceof HttpOutlet) {
                RequestVariables.read(copy, receiver, ReceiverVariables.of(receiver, engine.rules(), message)::value);
            }
            TextDocuments.forReceiver(message, FileNaming.withEncodingOf(message, receiver), engine.rules());
            Known open = open(receiver);
            while (!open.endpoint.enter()) {
                open = open(receiver);
            }
            try {
                open.outlet.send(copy);
            } finally {
                open.endpoint.leave();
            }
        }
    }

    private record Plain(ProducerTemplate template, Endpoint endpoint, boolean carriesAttachments) implements Outlet {
        @Override
        public void send(Exchange copy) {
            template.send(endpoint, copy);
        }
    }

    private record InForm(WireForm form, Outlet outlet) implements Outlet {
        @Override
        public boolean carriesAttachments() {
            return form.packsAttachments() || outlet.carriesAttachments();
        }

        @Override
        public void send(Exchange copy) throws Exception {
            form.write(copy);
            outlet.send(copy);
            if (copy.getPattern().isOutCapable() && copy.getException() == null && form.recognises(copy)) {
                form.read(copy);
            }
        }
    }
}
