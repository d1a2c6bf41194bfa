// SPDX-License-Identifier: Apache-2.0
package io.xiheader.priority;

import io.xiheader.header.Priority;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;

/** Gives the messages that it matches a priority. Of several rules that match, the most specific applies. */
public record PriorityRule(String name, Priority priority, Match match) implements Matching {
    public PriorityRule {
        name = name.strip();
        if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a priority rule needs a name, on one line");
        }
    }
}
