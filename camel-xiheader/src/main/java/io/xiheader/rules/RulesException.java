// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import java.util.List;
import java.util.stream.Collectors;

/** Rules that cannot be used. The message lists the problems, one on each line. */
public final class RulesException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    RulesException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public RulesException(String source, int line, String message) {
        this(List.of(new Problem(source, line, message, null)));
    }

    /** The problems, in the order of their lines. */
    public List<Problem> problems() {
        return problems;
    }
}
