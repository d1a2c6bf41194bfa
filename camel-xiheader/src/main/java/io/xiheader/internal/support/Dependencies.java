// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.support;

import org.apache.camel.CamelContext;
import org.apache.camel.Component;

/** Finds the optional Camel components that some steps stand on. */
public final class Dependencies {
    private Dependencies() {}

    /** The component of that scheme, or an error that names the jar to add. */
    public static Component component(CamelContext context, String scheme, String step) {
        Component component = context.getComponent(scheme);
        if (component == null) {
            throw new IllegalStateException(step + " needs the dependency org.apache.camel:camel-" + scheme);
        }
        return component;
    }
}
