// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.match.Conflict;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a rule set.
 *
 * @param source the file's name
 * @param line counted from 1; 0 if there is none, as for rules built in code
 * @param conflict the two rules and an example message, if the problem is a conflict
 */
public record Problem(
        String source, int line, String message, @Nullable Conflict conflict) {
    public Problem {
        message = message.replaceAll("\\p{Cc}", " ");
    }

    @Override
    public String toString() {
        return source + (line > 0 ? ":" + line : "") + ": " + message;
    }
}
