// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.http.HttpOptions;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.jms.JmsOutlets;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.steps.form.AdapterSettings;
import io.xiheader.internal.steps.form.HdrForm;
import io.xiheader.internal.steps.form.JmsForm;
import io.xiheader.internal.steps.form.WireForm;
import io.xiheader.internal.steps.form.XiForm;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;

/** Gives each receiver the outlet that suits its endpoint and its wire form. */
public final class Outlets {
    /** Endpoints that hand the exchange itself on, and those whose protocol has attachments. */
    private static final Set<String> CARRY_ATTACHMENTS =
            Set.of("xiheader", "direct", "seda", "bean", "class", "mock", "stub", "kamelet", "smtp", "smtps", "cxf");

    private final XiEngine engine;
    private final HttpOptions http;
    private final AdapterSettings adapters;
    private final Map<String, Known> byName = new ConcurrentHashMap<>();

    public Outlets(XiEngine engine, HttpOptions http, AdapterSettings adapters) {
        this.engine = engine;
        this.http = http;
        this.adapters = adapters;
    }

    Outlet of(Receiver receiver) throws Exception {
        Known known = byName.get(receiver.name());
        if (known == null || !known.receiver.equals(receiver)) {
            known = new Known(receiver, create(receiver));
            byName.put(receiver.name(), known);
        }
        return known.outlet;
    }

    private Outlet create(Receiver receiver) throws Exception {
        Endpoint endpoint = engine.camelContext().getEndpoint(receiver.endpoint());
        AdapterSettings options = receiver.option(ReceiverOption.ADAPTER)
                .map(adapters::withCommand)
                .orElse(adapters);
        JmsForm jms = new JmsForm(options);
        String format = receiver.option(ReceiverOption.FORMAT).orElse("");
        WireForm bodyForm = switch (format) {
            case "xi" -> new XiForm(http);
            case "hdr" -> new HdrForm(options);
            default -> null;
        };
        Optional<Outlet> toBroker = JmsOutlets.of(endpoint, engine.template(), jms, bodyForm);
        if (toBroker.isPresent()) {
            return toBroker.get();
        }
        String scheme = endpoint.getEndpointUri().split(":", 2)[0];
        Outlet outlet = scheme.equals("file")
                ? FileOutlet.of(endpoint)
                : new Plain(engine.template(), endpoint, CARRY_ATTACHMENTS.contains(scheme));
        WireForm form = format.equals("jms") ? jms : bodyForm;
        // The client writes the XI form itself.
        boolean speaksXi = endpoint.getEndpointUri().startsWith("xiheader://client:") && format.equals("xi");
        return form == null || speaksXi ? outlet : new InForm(form, !format.equals("hdr"), outlet);
    }

    private record Known(Receiver receiver, Outlet outlet) {}

    private record Plain(ProducerTemplate template, Endpoint endpoint, boolean carriesAttachments) implements Outlet {
        @Override
        public void send(Exchange copy) {
            template.send(endpoint, copy);
        }
    }

    private record InForm(WireForm form, boolean packsAttachments, Outlet outlet) implements Outlet {
        @Override
        public boolean carriesAttachments() {
            return packsAttachments || outlet.carriesAttachments();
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
