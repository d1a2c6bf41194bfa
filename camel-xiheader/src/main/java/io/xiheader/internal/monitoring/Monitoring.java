// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.xiheader.component.XiHeaderComponent;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckRegistry;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;

/** Offers a component to whichever of health checks, JMX and Micrometer the application has. */
public final class Monitoring extends ServiceSupport {
    private final XiHeaderComponent component;
    private final ManagedEngine managed;
    private final List<Runnable> undo = new ArrayList<>();

    public Monitoring(XiHeaderComponent component) {
        this.component = component;
        this.managed = new ManagedEngine(component);
    }

    @Override
    protected void doStart() throws Exception {
        CamelContext context = component.getCamelContext();
        HealthCheckRegistry health = HealthCheckRegistry.get(context);
        if (health != null && component.isHealthCheckProducerEnabled()) {
            for (HealthCheck check : HealthChecks.of(component)) {
                health.register(check);
                undo.add(() -> health.unregister(check));
            }
        }
        if (context.getManagementStrategy().getManagementAgent() != null && !context.hasService(managed)) {
            context.addService(managed);
        }
        if (hasMicrometer()) {
            Meters.forRegistryOf(component).ifPresent(meters -> {
                ServiceHelper.startService(meters);
                undo.add(() -> ServiceHelper.stopService(meters));
            });
        }
    }

    @Override
    protected void doStop() {
        undo.forEach(Runnable::run);
        undo.clear();
    }

    private static boolean hasMicrometer() {
        return Monitoring.class.getClassLoader().getResource("io/micrometer/core/instrument/MeterRegistry.class")
                != null;
    }
}
