// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.engine;

import io.xiheader.internal.queue.FollowUps;
import io.xiheader.internal.queue.ReceiverSettings;
import io.xiheader.internal.queue.StoredCopy;
import io.xiheader.queue.QueueEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** How an engine works. The engine reads the options once, when it starts. */
public final class EngineOptions {
    private static final long ORIGIN = System.nanoTime();

    String nodeName = "node-" + ProcessHandle.current().pid();
    ThreadFactory threads = Executors.defaultThreadFactory();
    Clock clock = Clock.systemUTC();
    InstantSource elapsed = () -> Instant.EPOCH.plusNanos(System.nanoTime() - ORIGIN);
    Runnable beforeProbes = () -> {};
    BooleanSupplier alerting = () -> false;
    Function<String, ReceiverSettings> receivers = name -> ReceiverSettings.DEFAULT;
    FollowUps followUps = (copy, status, error) -> List.of();
    Function<StoredCopy, Map<String, List<String>>> searchKeys = copy -> Map.of();
    Consumer<QueueEvent> listener = event -> {};
    Duration duplicateWindow = Duration.ofDays(30);
    Duration keepMessages = Duration.ofDays(30);
    Duration keepDocuments = Duration.ofDays(1);
    Duration lease = Duration.ofSeconds(30);
    int journalSize = 10_000;

    /** What operators see this node as. It need not be unique. */
    public EngineOptions nodeName(String nodeName) {
        this.nodeName = nodeName;
        return this;
    }

    /** Makes the engine's own threads and the workers. The engine adds each one's job to its name. */
    public EngineOptions threads(ThreadFactory threads) {
        this.threads = threads;
        return this;
    }

    /** A clock that never steps, and so measures elapsed time too. */
    public EngineOptions clock(Clock clock) {
        return clocks(clock, clock);
    }

    /** The time of day, which may step; and a time that only passes, by which pauses and periods are measured. */
    public EngineOptions clocks(Clock clock, InstantSource elapsed) {
        this.clock = clock;
        this.elapsed = elapsed;
        return this;
    }

    /** Runs when an operator's change or new rules have receivers that are down tried at once. It must be quick. */
    public EngineOptions beforeProbes(Runnable beforeProbes) {
        this.beforeProbes = beforeProbes;
        return this;
    }

    /** The settings for a receiver's name, the empty one too. Asked all the time: it must be quick and never block. */
    public EngineOptions receivers(Function<String, ReceiverSettings> receivers) {
        this.receivers = receivers;
        return this;
    }

    /** Whether events are kept for alerts just now. It must be quick. */
    public EngineOptions alerting(BooleanSupplier alerting) {
        this.alerting = alerting;
        return this;
    }

    public EngineOptions followUps(FollowUps followUps) {
        this.followUps = followUps;
        return this;
    }

    /** Reads the values of the search keys from a copy that an operator has edited. */
    public EngineOptions searchKeys(Function<StoredCopy, Map<String, List<String>>> searchKeys) {
        this.searchKeys = searchKeys;
        return this;
    }

    /** Hears of what this node has committed. It runs between commits: it must be quick and not call the engine. */
    public EngineOptions listener(Consumer<QueueEvent> listener) {
        this.listener = listener;
        return this;
    }

    /** For how long after its acceptance a message is at least recognised when it comes again. Default: 30 days. */
    public EngineOptions duplicateWindow(Duration duplicateWindow) {
        this.duplicateWindow = ReceiverSettings.atLeast(Duration.ZERO, duplicateWindow, "duplicateWindow");
        return this;
    }

    /** For how long a delivered or cancelled copy stays in the monitor. Default: 30 days. */
    public EngineOptions keepMessages(Duration keepMessages) {
        this.keepMessages = ReceiverSettings.atLeast(Duration.ZERO, keepMessages, "keepMessages");
        return this;
    }

    /** For how long documents stay after their last copy was delivered or cancelled. Default: 1 day. */
    public EngineOptions keepDocuments(Duration keepDocuments) {
        this.keepDocuments = ReceiverSettings.atLeast(Duration.ZERO, keepDocuments, "keepDocuments");
        return this;
    }

    /** After how long a silence the other nodes take over this one's messages. Default: 30 seconds. */
    public EngineOptions lease(Duration lease) {
        this.lease = ReceiverSettings.atLeast(Duration.ofSeconds(1), lease, "lease");
        return this;
    }

    /** How many refused messages and failed calls are kept. Default: 10,000. */
    public EngineOptions journalSize(int journalSize) {
        this.journalSize = journalSize;
        return this;
    }
}
