// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.jobs;

import io.xiheader.internal.benchmarks.fixture.RunningRoutes;
import java.util.Locale;
import org.apache.camel.Message;
import org.apache.camel.builder.LambdaRouteBuilder;

/** A route that does one of the short jobs. Those that are compared stand together, and so run one after the other. */
public enum Contender {
    HEADER_JAXB,
    HEADER_OURS,
    HEADER_XPATH,
    RULES_10_OURS,
    RULES_10000_OURS,
    RULES_1000_OURS,
    RULES_1000_CHOICE,
    CONDITIONS_OURS,
    CONDITIONS_DOM,
    MAPPING_OURS,
    MAPPING_SAXON;

    /** The name of its figures. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Runner start() throws Exception {
        return switch (this) {
            case HEADER_JAXB -> new Runner(new HeaderJob(), HeaderJob::jaxb);
            case HEADER_OURS -> new Runner(new HeaderJob(), HeaderJob::ours);
            case HEADER_XPATH -> new Runner(new HeaderJob(), HeaderJob::xpath);
            case RULES_10_OURS -> ourRules(10);
            case RULES_10000_OURS -> ourRules(10_000);
            case RULES_1000_OURS -> ourRules(1_000);
            case RULES_1000_CHOICE -> {
                RulesJob job = new RulesJob(1_000);
                yield new Runner(job, job::choice);
            }
            case CONDITIONS_OURS -> new Runner(new ConditionsJob(), ConditionsJob::ours);
            case CONDITIONS_DOM -> new Runner(new ConditionsJob(), ConditionsJob::dom);
            case MAPPING_OURS -> new Runner(new MappingJob(), MappingJob::ours);
            case MAPPING_SAXON -> new Runner(new MappingJob(), MappingJob::saxon);
        };
    }

    private static Runner ourRules(int count) throws Exception {
        RulesJob job = new RulesJob(count);
        return new Runner(job, job::ours);
    }

    /** Feeds the job's inputs to the route, round and round. */
    public static final class Runner implements AutoCloseable {
        private final ShortJob job;
        private final RunningRoutes routes;
        private int next;

        public Runner(ShortJob job, LambdaRouteBuilder route) throws Exception {
            this.job = job;
            this.routes = new RunningRoutes(route);
        }

        Message next() throws Exception {
            int input = next;
            next = input + 1 == job.inputs() ? 0 : input + 1;
            return routes.send(message -> job.fill(message, input));
        }

        /** Fails unless the route gives the expected answer to every input. */
        public void check() throws Exception {
            for (int i = 0; i < job.inputs(); i++) {
                Object expected = job.expected(next);
                Object answer = job.answer(next());
                if (!expected.equals(answer)) {
                    throw new IllegalStateException("Expected " + expected + ", but the route answered " + answer);
                }
            }
        }

        @Override
        public void close() {
            routes.close();
        }
    }
}
