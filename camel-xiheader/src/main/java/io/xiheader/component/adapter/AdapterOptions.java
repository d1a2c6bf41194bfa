// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.adapter;

import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;

/** The options of the queue adapter's and the JMS form. Each one's label names the steps that take it. */
@UriParams
public class AdapterOptions implements Cloneable {
    @UriParam(
            label = "producer,read,write",
            defaultValue = "1",
            description = "The adapter's priority of ordinary traffic.")
    private int normalPriority = 1;

    public AdapterOptions copy() {
        try {
            return (AdapterOptions) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public int getNormalPriority() {
        return normalPriority;
    }

    public void setNormalPriority(int normalPriority) {
        this.normalPriority = normalPriority;
    }
}
