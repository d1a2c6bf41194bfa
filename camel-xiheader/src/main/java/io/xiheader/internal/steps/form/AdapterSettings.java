// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.form;

import org.jspecify.annotations.Nullable;

/**
 * How one endpoint or receiver has set up the queue adapter's and the JMS form.
 *
 * @param command the adapter's command line
 */
public record AdapterSettings(
        @Nullable String command,
        int normalPriority,
        @Nullable String soapAction) {
    public AdapterSettings withCommand(String other) {
        return new AdapterSettings(other, normalPriority, soapAction);
    }
}
