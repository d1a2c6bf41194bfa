// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.internal.text.Causes;
import io.xiheader.rules.RulesException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;

/** Reports bad rules and bad properties without a stack trace. */
final class SetupFailureAnalyzer implements FailureAnalyzer {
    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        RulesException rules = Causes.first(failure, RulesException.class).orElse(null);
        if (rules != null) {
            return new FailureAnalysis(
                    "The XI rules cannot be used:\n\n"
                            + String.valueOf(rules.getMessage()).indent(4).stripTrailing(),
                    "Correct the rules file, or name another one in " + StarterProperties.PREFIX + ".rules.",
                    rules);
        }
        SetupException setup = Causes.first(failure, SetupException.class).orElse(null);
        return setup == null ? null : new FailureAnalysis(setup.getMessage(), setup.action(), setup);
    }
}
