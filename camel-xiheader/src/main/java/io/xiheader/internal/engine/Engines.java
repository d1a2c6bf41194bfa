// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.engine;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.ExtendedCamelContext;
import org.jspecify.annotations.Nullable;

/** Finds the engine of a component, which the component's own API does not show. One is kept with each context. */
public final class Engines {
    private static final String SCHEME = "xiheader";

    private final Map<Component, XiEngine> byComponent = new ConcurrentHashMap<>();

    private Engines() {}

    public static synchronized void register(Component component, XiEngine engine) {
        ExtendedCamelContext context = component.getCamelContext().getCamelContextExtension();
        if (context.getContextPlugin(Engines.class) == null) {
            context.addContextPlugin(Engines.class, new Engines());
        }
        context.getContextPlugin(Engines.class).byComponent.put(component, engine);
    }

    /** That of the context's {@code xiheader} component, which is made if there is none. */
    public static XiEngine of(CamelContext context) {
        return find(context.getComponent(SCHEME)).orElseThrow();
    }

    /** Empty for a component that is not ours. */
    public static Optional<XiEngine> find(@Nullable Component component) {
        return Optional.ofNullable(component)
                .map(known -> known.getCamelContext().getCamelContextExtension().getContextPlugin(Engines.class))
                .map(engines -> engines.byComponent.get(component));
    }
}
