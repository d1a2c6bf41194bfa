// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routing;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Condition;
import io.xiheader.routing.Mappings;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import io.xiheader.routing.Rule;
import io.xiheader.routing.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a stored copy's mappings in rules that may have changed since. If its entry is as it was, so are the mappings.
 * If not, the copy gets what a new message would; failing that, the mapping it had, if the rules still give that one to
 * its receiver. It never loses a mapping unless the rules say {@code none}.
 */
record MappingFinder(Router router, String receiver, CopyReference reference, XiHeader copy) {
    Mappings find(Content payload) {
        CompiledEntry compiled = router.entryWithDigest(reference.entryMatch());
        Mappings now = Mappings.EMPTY;
        if (compiled == null || !compiled.contentDigest().equals(reference.entryContent())) {
            XiHeader original = reference.original(copy);
            compiled = compiled != null ? compiled : router.entryFor(original);
            if (compiled != null) {
                try (Evaluation evaluation = new Evaluation(compiled, original, payload, router.parties())) {
                    now = decideAgain(compiled, evaluation);
                }
            }
        }
        Mappings had = reference.mappingDigests();
        return new Mappings(
                orKnown(now.request(), had.request(), "mapping"),
                orKnown(now.response(), had.response(), "responseMapping"),
                orKnown(now.fault(), had.fault(), "faultMapping"));
    }

    private Mappings decideAgain(CompiledEntry compiled, Evaluation evaluation) {
        if (compiled.entry.targets().stream()
                .noneMatch(target -> fits(target) && !target.mappings().isEmpty())) {
            return Mappings.EMPTY;
        }
        List<Target> holding = new ArrayList<>();
        boolean bare = false;
        List<Rule> rules = new ArrayList<>(compiled.entry.rules());
        if (reference.byDefault()) {
            rules.add(new Rule(Condition.always(), compiled.entry.noReceiver().to(), null, ""));
        }
        for (Rule rule : rules) {
            for (Target target : rule.to()) {
                if (target.receiver().equals(receiver)
                        && (TargetMappings.isBare(target) || fits(target))
                        && evaluation.holds(rule.when())
                        && evaluation.holds(target.when())) {
                    bare |= TargetMappings.isBare(target);
                    if (!TargetMappings.isBare(target)) {
                        holding.add(target);
                    }
                }
            }
        }
        if (bare || holding.isEmpty()) {
            compiled.interfaces.getOrDefault(receiver, List.of()).stream()
                    .filter(target -> fits(target) && evaluation.holds(target.when()))
                    .forEach(holding::add);
        }
        Mappings merged = Mappings.EMPTY;
        for (Target target : holding) {
            if (!target.todo().isEmpty()) {
                throw evaluation.todo(target.todo());
            }
            merged = TargetMappings.merge(merged, target, copy);
        }
        return merged;
    }

    private boolean fits(Target target) {
        return target.receiver().equals(receiver)
                && target.interfaceFor(copy.senderInterface()).equals(copy.receiverInterface());
    }

    private String orKnown(String now, String digest, String key) {
        if (!now.isEmpty() || digest.isEmpty()) {
            return now.equals(Mappings.NONE) ? "" : now;
        }
        return router.mappingWithDigest(receiver, digest)
                .orElseThrow(() -> new RoutingException(
                        Kind.MAPPING_GONE,
                        "The copy for " + receiver + " with the interface "
                                + Printable.shown(copy.receiverInterface().toString()) + " was accepted with a " + key
                                + " that the rules no longer give it. Give its target one again, or '" + key + ": "
                                + Mappings.NONE + "' to send it as it is"));
    }
}
