// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.format;

import io.xiheader.component.exchange.XiEngine;
import io.xiheader.component.http.HttpOptions;
import org.apache.camel.Exchange;

/** The XI protocol's envelope and MIME parts. */
public final class XiForm implements WireForm {
    public XiForm(XiEngine engine, HttpOptions options) {}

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
