// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.internal.mapping.MappingException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects what a mapping lacks, so that one message can name all of it. */
final class LoadProblems {
    private static final int SHOWN = 10;

    private final Set<String> problems = new LinkedHashSet<>();

    void add(String problem) {
        problems.add(problem);
    }

    void throwIfAny() {
        if (!problems.isEmpty()) {
            throw new MappingException(problems.stream().limit(SHOWN).collect(Collectors.joining("\n"))
                    + (problems.size() > SHOWN ? "\nThere are " + (problems.size() - SHOWN) + " more problems" : ""));
        }
    }
}
