// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.xiheader.internal.engine.XiEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.camel.CamelContext;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckRegistry;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;

/** Offers a component to whichever of health checks, JMX and Micrometer the application has. */
public final class Monitoring extends ServiceSupport {
    private final XiEngine engine;
    private final BooleanSupplier healthChecks;
    private final ManagedEngine managed;
    private final List<Runnable> undo = new ArrayList<>();

    public Monitoring(XiEngine engine, BooleanSupplier healthChecks) {
        this.healthChecks = healthChecks;
        this.engine = engine;
        this.managed = new ManagedEngine(engine);
    }

    @Override
    protected void doStart() throws Exception {
        CamelContext context = engine.camelContext();
        HealthCheckRegistry health = HealthCheckRegistry.get(context);
        if (health != null && healthChecks.getAsBoolean()) {
            for (HealthCheck check : HealthChecks.of(engine)) {
                health.register(check);
                undo.add(() -> health.unregister(check));
            }
        }
        if (context.getManagementStrategy().getManagementAgent() != null && !context.hasService(managed)) {
            context.addService(managed);
        }
        if (hasMicrometer()) {
            Meters.forRegistryOf(engine).ifPresent(meters -> {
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
