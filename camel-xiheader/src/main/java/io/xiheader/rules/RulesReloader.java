// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rules of a file current. Its owner calls {@link #poll()} at intervals. A change is taken once two polls in a
 * row have read the same bytes, and whole or not at all. Any thread may ask for the rules at any time.
 */
public final class RulesReloader {
    /** Reads the whole file. */
    @FunctionalInterface
    public interface ByteSource {
        byte[] read() throws IOException;
    }

    /** What a poll did. */
    public enum Outcome {
        /** Nothing is new, or the file is still changing. */
        UNCHANGED,
        /** The file is in force, with new rules or after a problem. */
        RELOADED,
        /** The file has a new {@link #problem()}, and the old rules stay in force. */
        REFUSED
    }

    private record State(RuleSet rules, @Nullable RulesException problem) {}

    private final String source;
    private final ByteSource file;
    private volatile State state;
    private String lastSeen;
    private String lastHandled;
    private Consumer<RuleSet> check = rules -> {};

    /**
     * Loads the file for the first time.
     *
     * @throws RulesException if it cannot be read, or is not valid
     */
    public RulesReloader(String source, ByteSource file) {
        this.source = source;
        this.file = file;
        Reading first = read(source, file);
        this.state = new State(first.rules().get(), null);
        this.lastSeen = first.identity();
        this.lastHandled = lastSeen;
    }

    /** The rules in force. Ask once for each message, so that it sees one version. */
    public RuleSet current() {
        return state.rules();
    }

    /** Why the file is not in force, if it is not. */
    public Optional<RulesException> problem() {
        return Optional.ofNullable(state.problem());
    }

    /** Has each later version pass one more check. What that throws is the version's {@link #problem()}. */
    public synchronized void alsoCheck(Consumer<RuleSet> further) {
        check = check.andThen(further);
    }

    public synchronized Outcome poll() {
        Reading reading = read(source, file);
        boolean settled = reading.identity().equals(lastSeen);
        lastSeen = reading.identity();
        return settled ? take(reading) : Outcome.UNCHANGED;
    }

    /** Takes the file without waiting for it to settle, as after an atomic save. */
    public synchronized Outcome reloadNow() {
        Reading reading = read(source, file);
        lastSeen = reading.identity();
        return take(reading);
    }

    private Outcome take(Reading reading) {
        if (reading.identity().equals(lastHandled)) {
            return Outcome.UNCHANGED;
        }
        lastHandled = reading.identity();
        try {
            state = new State(checked(reading.rules().get()), null);
            return Outcome.RELOADED;
        } catch (RulesException e) {
            state = new State(current(), e);
            return Outcome.REFUSED;
        }
    }

    private RuleSet checked(RuleSet rules) {
        try {
            check.accept(rules);
            return rules;
        } catch (RuntimeException e) {
            throw new RulesException(source, 0, String.valueOf(e.getMessage()));
        }
    }

    private record Reading(String identity, Supplier<RuleSet> rules) {}

    private static Reading read(String source, ByteSource file) {
        try {
            byte[] bytes = file.read();
            return new Reading(RulesFile.fingerprint(bytes), () -> RuleSet.load(bytes, source));
        } catch (IOException | UncheckedIOException e) {
            String reason = e instanceof NoSuchFileException ? "there is no such file" : "it cannot be read: " + e;
            return new Reading(reason, () -> {
                throw new RulesException(source, 0, reason);
            });
        }
    }
}
