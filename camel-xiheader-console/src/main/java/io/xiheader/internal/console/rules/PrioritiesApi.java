// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.routing.RulesSource;
import io.xiheader.content.Content;
import io.xiheader.internal.console.backend.ConsoleBackend;
import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiJson;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.internal.console.http.ApiResponse;
import io.xiheader.internal.console.login.ConsoleUser;
import io.xiheader.internal.rulesfile.RulesFile;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.priority.PriorityRule;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/**
 * Reads and saves the priority rules. A save goes into the file as it is at that moment, so changes to its other
 * sections are kept; it is refused if the priority rules are no longer those that the draft began with.
 */
public final class PrioritiesApi {
    private final ConsoleBackend backend;

    /**
     * The rules in force.
     *
     * @param notWritable why they cannot be saved here, if they cannot
     * @param fileProblem why the file is not in force, if it is not
     */
    record State(
            String version,
            List<RuleViews.Rule> rules,
            @Nullable String notWritable,
            @Nullable String fileProblem,
            List<ConsoleBackend.Node> nodes) {}

    private record Draft(@Nullable String version, @Nullable List<RuleViews.Rule> rules) {}

    private record Edit(List<PriorityRule> before, List<PriorityRule> after, Content file) {}

    public PrioritiesApi(ConsoleBackend backend) {
        this.backend = backend;
    }

    public State read(ConsoleUser user) {
        RuleSet rules = backend.rules();
        return new State(
                version(rules.priorities()),
                RuleViews.views(rules.priorities()),
                whyNotWritable(),
                source().problem()
                        // Only an admin sees the error, since it may quote any line of the file.
                        .map(problem -> user.admin()
                                ? ErrorTexts.masked(String.valueOf(problem.getMessage()))
                                : "It has errors.")
                        .orElse(null),
                backend.nodes());
    }

    public State save(ApiRequest request, ConsoleUser user) throws IOException {
        Draft draft = request.json(Draft.class, ApiRequest.LARGE);
        synchronized (this) {
            // Saving into a file that the engine refuses would put nothing in force.
            source().problem().ifPresent(problem -> {
                throw badFile(problem);
            });
            byte[] file = currentFile();
            Edit edit = edit(file, draft);
            if (!edit.before.equals(edit.after)) {
                replace(file, edit.file.toBytes());
                source().reloadNow();
                log(edit, user);
            }
        }
        return read(user);
    }

    /** The file as a save would write it. */
    public ApiResponse download(ApiRequest request) throws IOException {
        Draft draft = request.json(Draft.class, ApiRequest.LARGE);
        String name =
                source().file().map(file -> String.valueOf(file.getFileName())).orElse("rules.yaml");
        return ApiResponse.download(name, edit(currentFile(), draft).file);
    }

    private Edit edit(byte[] file, Draft draft) {
        String version = ApiRequest.required(draft.version, "version");
        List<RuleViews.Rule> drafted = ApiRequest.required(draft.rules, "rules");
        List<PriorityRule> after = RuleViews.parse(drafted);
        List<PriorityRule> before = load(file).priorities();
        if (!version(before).equals(version)) {
            throw new ApiException(409, "changed", "Someone else has changed the priority rules in the meantime")
                    .with("version", version(before))
                    .with("rules", RuleViews.views(before));
        }
        try {
            // The file's comments follow a rule's name or its match, so the two change in separate steps.
            List<PriorityRule> renamed = renamed(before, drafted);
            byte[] halfway = renamed.equals(before) ? file : RulesFile.withPriorities(file, "rules file", renamed);
            return new Edit(before, after, Content.of(RulesFile.withPriorities(halfway, "rules file", after)));
        } catch (RulesException e) {
            throw RuleViews.refusal(e);
        }
    }

    /** The old rules under the names that the draft gives them, as far as those are free. */
    private static List<PriorityRule> renamed(List<PriorityRule> before, List<RuleViews.Rule> draft) {
        Set<String> taken = before.stream().map(PriorityRule::name).collect(Collectors.toCollection(HashSet::new));
        Map<String, String> newNames = new HashMap<>();
        for (RuleViews.Rule rule : draft) {
            if (rule.formerName() != null && rule.name() != null && taken.add(rule.name())) {
                newNames.put(rule.formerName(), rule.name());
            }
        }
        return before.stream()
                .map(rule -> new PriorityRule(
                        newNames.getOrDefault(rule.name(), rule.name()), rule.priority(), rule.match()))
                .toList();
    }

    private static RuleSet load(byte[] file) {
        try {
            return RuleSet.load(file, "rules file");
        } catch (RulesException e) {
            throw badFile(e);
        }
    }

    private static ApiException badFile(RulesException e) {
        return new ApiException(409, "bad-file", "Mend the rules file first. " + ErrorTexts.of(e));
    }

    private void replace(byte[] old, byte[] next) {
        String reason = whyNotWritable();
        if (reason != null) {
            throw new ApiException(409, "not-writable", reason);
        }
        try {
            RulesFile.replace(source().file().orElseThrow(), RulesFile.fingerprint(old), next);
        } catch (RulesFile.ChangedException e) {
            throw new ApiException(409, "busy", "The rules file changed while it was being saved. Save again");
        } catch (IOException e) {
            throw new ApiException(409, "not-writable", "The rules file cannot be written: " + ErrorTexts.of(e));
        }
    }

    private byte[] currentFile() {
        Optional<Path> file = source().file();
        String resource = backend.component().getRules();
        CamelContext context = backend.component().getCamelContext();
        if (resource == null) {
            return backend.rules().toYaml().getBytes(UTF_8);
        }
        try (InputStream in = file.isPresent()
                ? Files.newInputStream(file.get())
                : ResourceHelper.resolveMandatoryResourceAsInputStream(
                        context, context.resolvePropertyPlaceholders(resource))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new ApiException(409, "bad-file", "The rules file cannot be read: " + ErrorTexts.of(e));
        }
    }

    private @Nullable String whyNotWritable() {
        Optional<Path> file = source().file();
        if (file.isEmpty()) {
            return "The rules do not come from a file on this node's disk.";
        }
        try {
            Path real = file.get().toRealPath();
            return Files.isWritable(real) && Files.isWritable(Objects.requireNonNull(real.getParent()))
                    ? null
                    : "The rules file or its folder is read-only.";
        } catch (IOException gone) {
            return "The rules file is gone.";
        }
    }

    /** An entry for each rule, so that a long list of changes is not cut off. */
    private void log(Edit edit, ConsoleUser user) {
        Map<String, PriorityRule> old = new LinkedHashMap<>();
        edit.before.forEach(rule -> old.put(rule.name(), rule));
        int entries = 0;
        for (PriorityRule rule : edit.after) {
            PriorityRule was = old.remove(rule.name());
            if (!rule.equals(was)) {
                log(
                        user,
                        was == null ? "add rule" : "change rule",
                        describe(rule) + (was == null ? "" : ", was " + describe(was)));
                entries++;
            }
        }
        old.values().forEach(rule -> log(user, "delete rule", describe(rule)));
        if (entries + old.size() == 0) {
            log(user, "reorder rules", edit.after.size() + " rules");
        }
    }

    private void log(ConsoleUser user, String action, String detail) {
        backend.audit(user, action, detail);
        Optional<Boolean> unused = backend.ifAvailable(operator -> {
            operator.logChange(user.name(), action, detail);
            return true;
        });
    }

    private static String describe(PriorityRule rule) {
        return rule.name() + ": " + rule.priority() + " " + rule.match();
    }

    private static String version(List<PriorityRule> rules) {
        return RulesFile.fingerprint(ApiJson.write(RuleViews.views(rules)));
    }

    private RulesSource source() {
        return backend.component().rulesSource();
    }
}
