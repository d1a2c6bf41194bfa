// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.component.format.Format;
import io.xiheader.internal.arrival.Arrival;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** The wire forms, set up with one endpoint's options, as the steps that read and write them. */
public record WireForms(WireForm xi, WireForm hdr, WireForm jms, WireForm soap, WireForm json, WireForm idoc) {
    public Processor reader(Format format) {
        if (format == Format.payload) {
            return WireForms::complete;
        }
        return format == Format.auto ? this::readAny : form(format)::read;
    }

    public Processor writer(Format format) {
        return format == Format.payload ? WireForms::complete : form(format)::write;
    }

    private static void complete(Exchange exchange) {
        Arrival.complete(exchange.getMessage());
    }

    private WireForm form(Format format) {
        return switch (format) {
            case xi -> xi;
            case hdr -> hdr;
            case jms -> jms;
            case soap -> soap;
            case json -> json;
            case idoc -> idoc;
            case auto, payload -> throw new IllegalArgumentException("The format " + format + " is no wire form");
        };
    }

    // JMS is a transport too: the body of a JMS message can be in either of the other forms.
    private void readAny(Exchange exchange) throws Exception {
        if (jms.recognises(exchange)) {
            jms.read(exchange);
        }
        if (xi.recognises(exchange)) {
            xi.read(exchange);
        } else if (hdr.recognises(exchange)) {
            hdr.read(exchange);
        } else {
            Arrival.complete(exchange.getMessage());
        }
    }
}
