// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of the queue adapter's and the JMS form. Each one's label names the steps that take it. */
@UriParams
public class AdapterOptions implements Cloneable {
    @UriParam(
            label = "producer,read,write",
            description = "The queue adapter's command line, with any of -P, -D, -E, -CID, -EQ, -S, -R and -HDR."
                    + " A header block overrides each command.")
    private @Nullable String adapter;

    @UriParam(
            label = "producer,read,write",
            defaultValue = "1",
            description = "The adapter's priority of ordinary traffic.")
    private int normalPriority = 1;

    @UriParam(
            label = "producer,write",
            description =
                    "A SOAP action. The JMS form writes it as SOAPAction and SOAPJMS_soapAction, and with it IDocs are written in SOAP.")
    private @Nullable String soapAction;

    public AdapterOptions copy() {
        try {
            return (AdapterOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public @Nullable String getAdapter() {
        return adapter;
    }

    public void setAdapter(@Nullable String adapter) {
        this.adapter = adapter;
    }

    public int getNormalPriority() {
        return normalPriority;
    }

    public void setNormalPriority(int normalPriority) {
        this.normalPriority = normalPriority;
    }

    public @Nullable String getSoapAction() {
        return soapAction;
    }

    public void setSoapAction(@Nullable String soapAction) {
        this.soapAction = soapAction;
    }
}
