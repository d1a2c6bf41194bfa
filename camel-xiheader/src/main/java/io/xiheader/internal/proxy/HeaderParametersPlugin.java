// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.proxy;

import io.xiheader.proxy.HeaderParameters;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.LifecycleStrategySupport;

/** Registers {@link HeaderParameters} before the first route inspects a bean, which may be before any of our endpoints exists. */
public final class HeaderParametersPlugin implements ContextServicePlugin {
    @Override
    public void load(CamelContext context) {
        // Later, since the context does not have its final registry yet.
        context.addLifecycleStrategy(new LifecycleStrategySupport() {
            @Override
            public void onContextInitializing(CamelContext initializing) {
                if (initializing
                                .getClassResolver()
                                .resolveClass("org.apache.camel.component.bean.ParameterMappingStrategy")
                        != null) {
                    HeaderParameters.register(initializing);
                }
            }
        });
    }
}
