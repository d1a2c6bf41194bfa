// SPDX-License-Identifier: Apache-2.0
package io.xiheader.priority;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.match.MatchIndex;
import io.xiheader.internal.routing.Parties;
import io.xiheader.match.Conflict;
import io.xiheader.routing.Partner;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which priority rule applies to a message. Immutable, and safe for any number of threads. */
public final class Prioritizer {
    private final MatchIndex<PriorityRule> index;
    private final Parties parties;

    /** Rules name a partner by its own name, and match a message that uses any of its identifiers. */
    public Prioritizer(List<PriorityRule> rules, List<Partner> partners) {
        this.index = new MatchIndex<>(rules);
        this.parties = new Parties(partners);
    }

    /** The most specific rule that matches. The function gives a field's value or null, if some rule tests it. */
    public Optional<PriorityRule> best(Function<HeaderField, @Nullable String> message) {
        return index.best(field -> parties.read(field, message));
    }

    /** All rules that match, the most specific first. */
    public List<PriorityRule> all(Function<HeaderField, @Nullable String> message) {
        return index.all(field -> parties.read(field, message));
    }

    /**
     * The pairs of rules that some message matches with neither more specific, up to a limit, and at most
     * three for each rule.
     *
     * @throws IllegalArgumentException if the rules overlap in too many ways to be checked
     */
    public List<Conflict> conflicts(int limit) {
        return index.conflicts(false, limit, MatchIndex.REPORTS_PER_RULE);
    }
}
