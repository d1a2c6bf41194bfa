// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.memory.MemoryBudget;
import io.xiheader.internal.memory.MemoryBudgetException;
import io.xiheader.internal.rules.RulesSize;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rules of a file current. Its owner calls {@link #poll()} at intervals. A change is taken once two polls in a
 * row have read the same bytes, and whole or not at all. A version that may have been cut off must first stay the same
 * for {@link #REMOVAL_WAIT}. Any thread may ask for the rules at any time.
 */
public final class RulesReloader {
    /** How long a writer may pause in the middle of the file. */
    public static final Duration REMOVAL_WAIT = Duration.ofSeconds(10);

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
        /** The file is valid but may have been cut off, and the old rules stay in force for now. */
        WAITING,
        /** The file has a new {@link #problem()}, and the old rules stay in force. */
        REFUSED
    }

    /** A check may have failed for another file, such as a mapping, which can be mended while this one stays the same. */
    private static final Duration RECHECK = Duration.ofSeconds(3);

    private record State(RuleSet rules, @Nullable RulesException problem, boolean waiting) {}

    private final String source;
    private final ByteSource file;
    private final LongSupplier nanoClock;
    private volatile State state;
    private byte[] inForce;
    private String lastSeen;
    private long lastChange;
    private String lastHandled;
    private @Nullable Long checkFailedAt;
    private Consumer<RuleSet> check = rules -> {};

    /**
     * Loads the file for the first time.
     *
     * @throws RulesException if it cannot be read, or is not valid
     */
    public RulesReloader(String source, ByteSource file) {
        this(source, file, System::nanoTime);
    }

    RulesReloader(String source, ByteSource file, LongSupplier nanoClock) {
        this.source = source;
        this.file = file;
        this.nanoClock = nanoClock;
        Reading first = read(source, file);
        this.inForce = first.bytes().get();
        this.state = new State(RuleSet.load(inForce, source), null, false);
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

    /** Whether the file holds a version that has yet to stay the same for {@link #REMOVAL_WAIT}. */
    public boolean isWaiting() {
        return state.waiting();
    }

    /** Has each later version pass one more check. What that throws is the version's {@link #problem()}. */
    public synchronized void alsoCheck(Consumer<RuleSet> further) {
        check = check.andThen(further);
    }

    public synchronized Outcome poll() {
        Reading reading = read(source, file);
        if (!reading.identity().equals(lastSeen)) {
            lastSeen = reading.identity();
            lastChange = nanoClock.getAsLong();
            return Outcome.UNCHANGED;
        }
        return take(reading, nanoClock.getAsLong() - lastChange >= REMOVAL_WAIT.toNanos());
    }

    /** Takes the file without any wait, as after an atomic save. */
    public synchronized Outcome reloadNow() {
        Reading reading = read(source, file);
        lastSeen = reading.identity();
        return take(reading, true);
    }

    private Outcome take(Reading reading, boolean complete) {
        boolean known = reading.identity().equals(lastHandled);
        boolean recheck = checkFailedAt != null && nanoClock.getAsLong() - checkFailedAt >= RECHECK.toNanos();
        if (known && !recheck && !(complete && isWaiting())) {
            return Outcome.UNCHANGED;
        }
        Optional<String> told = known ? problem().map(Throwable::getMessage) : Optional.empty();
        Outcome outcome;
        try {
            outcome = load(reading, complete);
        } catch (MemoryBudgetException busy) {
            lastHandled = "";
            return Outcome.UNCHANGED; // the next poll tries again
        } catch (RulesException e) {
            outcome = refuse(e);
        } catch (OutOfMemoryError e) {
            outcome = refuse(new RulesException(source, 0, "memory ran out while loading it; " + RulesSize.REMEDY));
        } catch (RuntimeException | Error e) {
            outcome = refuse(new RulesException(source, 0, "it could not be loaded: " + e));
        }
        lastHandled = reading.identity();
        boolean repeated = outcome == Outcome.REFUSED && told.equals(problem().map(Throwable::getMessage));
        return repeated ? Outcome.UNCHANGED : outcome;
    }

    private Outcome load(Reading reading, boolean complete) {
        checkFailedAt = null;
        byte[] bytes = reading.bytes().get();
        // Large trees wait meanwhile. The checks stay outside, since they may load mappings.
        RuleSet rules;
        boolean mayBeCut;
        MemoryBudget.Reservation room = MemoryBudget.HEAP.reserve((long) RulesSize.LOADING_FACTOR * bytes.length);
        try (room) {
            mayBeCut = !complete && Truncation.isPossible(inForce, bytes); // first, so that its trees are gone by then
            rules = RuleSet.load(bytes, source);
        }
        runChecks(rules);
        if (mayBeCut) {
            state = new State(current(), null, true);
            return Outcome.WAITING;
        }
        inForce = bytes;
        state = new State(rules, null, false);
        return Outcome.RELOADED;
    }

    private Outcome refuse(RulesException problem) {
        state = new State(current(), problem, false);
        return Outcome.REFUSED;
    }

    private void runChecks(RuleSet rules) {
        try {
            check.accept(rules);
        } catch (RuntimeException e) {
            checkFailedAt = nanoClock.getAsLong();
            throw new RulesException(source, 0, String.valueOf(e.getMessage()));
        }
    }

    /** The file's bytes, or else a supplier that throws why they cannot be read. */
    private record Reading(String identity, Supplier<byte[]> bytes) {}

    private static Reading read(String source, ByteSource file) {
        try {
            byte[] bytes = file.read();
            return new Reading(RulesFile.fingerprint(bytes), () -> bytes);
        } catch (IOException | UncheckedIOException e) {
            String reason = e instanceof NoSuchFileException ? "there is no such file" : "it cannot be read: " + e;
            return new Reading(reason, () -> {
                throw new RulesException(source, 0, reason);
            });
        }
    }
}
