// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import io.xiheader.component.exchange.XiEngine;
import io.xiheader.component.format.WireForm;
import org.apache.camel.Exchange;

/** A wire form. */
public final class HdrForm implements WireForm {
    public HdrForm(XiEngine engine, AdapterOptions options) {}

    @Override
    public boolean recognises(Exchange exchange) {
        return false;
    }

    @Override
    public void read(Exchange exchange) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void write(Exchange exchange) {
        throw new UnsupportedOperationException();
    }
}
