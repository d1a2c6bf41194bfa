// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.monitoring;

import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.queue.QueueOperator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.health.HealthCheck;
import org.apache.camel.health.HealthCheckResultBuilder;
import org.apache.camel.impl.health.AbstractHealthCheck;

/** Whether the store can be reached, and whether the rules file is in force. */
final class HealthChecks {
    private HealthChecks() {}

    static List<HealthCheck> of(XiEngine engine) {
        // A bad rules file leaves the old rules at work. If that counted as down, one typo would take every node out
        // of a load balancer that asks for the health as a whole, as Spring Boot's default path gives it.
        return List.of(
                new Check("xiheader-store", true, () -> engine.operator().flatMap(QueueOperator::problem)),
                new Check(
                        "xiheader-rules",
                        false,
                        () -> engine.rulesSource().problem().map(Exception::getMessage)));
    }

    private static final class Check extends AbstractHealthCheck {
        private final boolean readiness;
        private final Supplier<Optional<String>> problem;

        Check(String id, boolean readiness, Supplier<Optional<String>> problem) {
            super("camel", id);
            this.readiness = readiness;
            this.problem = problem;
        }

        @Override
        public boolean isReadiness() {
            return readiness;
        }

        @Override
        public boolean isLiveness() {
            return false; // a restart mends neither the store nor the rules file
        }

        @Override
        protected void doCall(HealthCheckResultBuilder result, Map<String, Object> options) {
            Optional<String> found = problem.get().map(ErrorTexts::masked);
            result.state(readiness && found.isPresent() ? State.DOWN : State.UP);
            found.ifPresent(text -> result.message(text).detail("problem", text));
        }
    }
}
