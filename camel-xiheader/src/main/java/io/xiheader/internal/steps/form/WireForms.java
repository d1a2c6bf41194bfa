// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import io.xiheader.component.format.Format;
import io.xiheader.internal.arrival.Arrival;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** The three wire forms, set up with one endpoint's options, as the steps that read and write them. */
public record WireForms(WireForm xi, WireForm hdr, WireForm jms) {
    public Processor reader(Format format) {
        return format == Format.auto ? this::readAny : form(format)::read;
    }

    public Processor writer(Format format) {
        return form(format)::write;
    }

    private WireForm form(Format format) {
        return switch (format) {
            case xi -> xi;
            case hdr -> hdr;
            case jms -> jms;
            case auto -> throw new IllegalArgumentException("xiheader:write needs format=xi, hdr or jms");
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
