// SPDX-License-Identifier: Apache-2.0
package com.example.karaf;

import io.xiheader.component.XiHeaderComponent;
import org.apache.camel.CamelContext;
import org.apache.camel.karaf.core.OsgiDefaultCamelContext;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Runs the routes while the bundle is active. */
public class Activator implements BundleActivator {
    private CamelContext camel;

    @Override
    public void start(BundleContext bundle) throws Exception {
        // Camel finds components only in active bundles, and a refresh restarts bundles in any order.
        FrameworkUtil.getBundle(XiHeaderComponent.class).start(Bundle.START_TRANSIENT);

        camel = new OsgiDefaultCamelContext(bundle);
        camel.addRoutes(new OrderRoutes());
        camel.start();
    }

    @Override
    public void stop(BundleContext bundle) {
        camel.stop();
    }
}
