// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import com.fasterxml.jackson.annotation.JsonValue;
import io.xiheader.header.InvalidHeaderException;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.mapping.SentDocuments;
import io.xiheader.internal.cli.options.MessageFile;
import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.support.ErrorTexts;
import io.xiheader.routing.RoutingException;
import io.xiheader.routing.RoutingException.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code xiheader test}. */
@Command(
        name = "test",
        description =
                "Replays saved messages against their expected receivers, priority and documents. Delivers nothing. Exits with 1 if any differs.",
        footer = {
            "",
            "Beside each message FILE lies FILE.expected, with a line for each copy:",
            "  WAREHOUSE",
            "  ACME/ORDERS priority=high interface=Order_In",
            "or with (ignored) or (refused) alone.",
            "The folder FILE.sent may hold the document that PI sent to each receiver,",
            "such as WAREHOUSE.xml, and FILE.ignore the paths that may differ from it."
        })
public final class TestCommand implements Callable<Integer> {
    private static final String EXPECTED = ".expected";
    private static final String IGNORE = ".ignore";
    private static final String CONTENT_TYPE = ".content-type";

    /** With these the rules could not decide, so the case fails even if it expects a refusal. */
    private static final Set<Kind> UNDECIDED = Set.of(Kind.UNSUPPORTED, Kind.LOOKUP_FAILED, Kind.PAYLOAD_TOO_LARGE);

    @Spec
    CommandSpec spec;

    @Mixin
    ExplainOptions options;

    @Parameters(paramLabel = "CASES", arity = "1..*", description = "Folders of saved messages, or single messages.")
    List<Path> cases = List.of();

    @Option(names = "--record", description = "Where a message has no expectation, save its outcome as that.")
    boolean recordMissing;

    @Option(names = "--update", description = "As --record, and also overwrite the expectations that differ.")
    boolean update;

    @Option(
            names = "--ignore",
            paramLabel = "PATH",
            description = "A field that may differ from what PI sent, such as /Order/Created or @timestamp.")
    List<String> ignored = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    enum Status {
        PASSED,
        FAILED,
        RECORDED;

        @JsonValue
        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Result(String message, Status status, List<String> details) {}

    @Override
    public Integer call() throws IOException {
        List<Result> results = new ArrayList<>();
        try (Explainer explainer = new Explainer(options)) {
            for (Path message : messages()) {
                results.add(replay(message, explainer));
            }
        }
        Map<String, Object> summary = new LinkedHashMap<>();
        for (Status status : Status.values()) {
            summary.put(
                    status.word(),
                    results.stream().filter(result -> result.status() == status).count());
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            summary.put("cases", results);
            Terminal.json(out, summary);
        } else {
            results.stream().filter(result -> result.status() != Status.PASSED).forEach(result -> {
                out.println(result.status() + " " + Terminal.line(result.message()));
                result.details().forEach(detail -> out.println("  " + Terminal.line(detail)));
            });
            out.println(summary.entrySet().stream()
                    .map(count -> count.getValue() + " " + count.getKey())
                    .collect(Collectors.joining(", ")));
        }
        return results.stream().anyMatch(result -> result.status() == Status.FAILED) ? 1 : 0;
    }

    /** An expectation without its message is a case too, so that a deleted message is noticed. */
    private Set<Path> messages() throws IOException {
        Set<Path> messages = new TreeSet<>();
        for (Path given : cases) {
            try (Stream<Path> found = Files.walk(given, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : found.filter(Files::isRegularFile).toList()) {
                    if (file.equals(given) || mayBeACase(given.relativize(file))) {
                        messages.add(file.resolveSibling(
                                file.getFileName().toString().replaceFirst("\\.expected$", "")));
                    }
                }
            }
        }
        if (messages.isEmpty()) {
            throw new BadInputException(
                    cases.stream().map(Path::toString).collect(Collectors.joining(", ")) + ": holds no saved message");
        }
        return messages;
    }

    private static boolean mayBeACase(Path relative) {
        String name = relative.toString().replace('\\', '/');
        return !name.endsWith(CONTENT_TYPE)
                && !name.endsWith(IGNORE)
                && !name.contains(SentDocuments.FOLDER + "/")
                && !name.matches("(?is)(.*/)?(\\..*|Thumbs\\.db|desktop\\.ini|.*\\.(md|ya?ml|properties))");
    }

    private Result replay(Path file, Explainer explainer) throws IOException {
        Path expectation = file.resolveSibling(file.getFileName() + EXPECTED);
        Path type = file.resolveSibling(file.getFileName() + CONTENT_TYPE);
        if (!Files.exists(file)) {
            return failed(file, "the message is missing; only its expectation is there");
        }
        try {
            SentDocuments sent = new SentDocuments(file, ignoredFor(file));
            Explainer.Explained answer;
            try {
                answer = explainer.explain(
                        new MessageFile(
                                file, Files.exists(type) ? CaseText.read(type).strip() : null),
                        sent);
            } catch (Refusal byServer) {
                return judge(
                        file,
                        expectation,
                        new CaseResult(CaseResult.REFUSED, List.of()),
                        List.of(ErrorTexts.of(byServer)));
            }
            RoutingException refusal = answer.explanation().failure();
            List<String> reason = refusal == null ? List.of() : List.of(ErrorTexts.of(refusal));
            if (refusal != null && UNDECIDED.contains(refusal.kind())) {
                return new Result(file.toString(), Status.FAILED, reason);
            }
            Result routed = judge(file, expectation, CaseResult.of(answer.explanation(), answer.ownPriority()), reason);
            // What PI sent is evidence, so --update never overwrites it.
            return sent.differences().isEmpty()
                    ? routed
                    : new Result(
                            file.toString(),
                            Status.FAILED,
                            Stream.concat(routed.details().stream(), sent.differences().stream())
                                    .toList());
        } catch (BadInputException | InvalidHeaderException e) {
            return failed(file, String.valueOf(e.getMessage()));
        }
    }

    private List<String> ignoredFor(Path message) throws IOException {
        Path file = message.resolveSibling(message.getFileName() + IGNORE);
        Stream<String> own = Files.exists(file) ? CaseText.read(file).lines() : Stream.empty();
        return Stream.concat(ignored.stream(), own)
                .map(line -> line.replaceFirst("#.*", "").strip())
                .filter(path -> !path.isEmpty())
                .toList();
    }

    private Result judge(Path file, Path expectation, CaseResult actual, List<String> reason) throws IOException {
        boolean known = Files.exists(expectation);
        List<String> details = new ArrayList<>(
                known
                        ? CaseResult.read(expectation).differences(actual)
                        : actual.toText().lines().toList());
        if (details.isEmpty()) {
            return new Result(file.toString(), Status.PASSED, details);
        }
        details.addAll(reason);
        if (update || (recordMissing && !known)) {
            Files.writeString(expectation, actual.toText());
            return new Result(file.toString(), Status.RECORDED, details);
        }
        if (!known) {
            details.add(
                    0,
                    "there is no " + expectation.getFileName() + "; write one, or use --record to save this outcome:");
        }
        return new Result(file.toString(), Status.FAILED, details);
    }

    private static Result failed(Path file, String reason) {
        return new Result(file.toString(), Status.FAILED, List.of(reason));
    }
}
