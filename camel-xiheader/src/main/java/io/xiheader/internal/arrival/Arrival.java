// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.arrival;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.internal.queue.CopyNote;
import io.xiheader.internal.queue.StoredCopy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** One run of a route on one message, with all the exchanges that are made of it. Thread-safe. */
public final class Arrival {
    /** A long loop or split has as many ids as messages, and each matters only while it is being sent. */
    private static final int MAX_CLAIMS = 1000;

    private static final Runnable SEVERAL = () -> {};

    private final int hop;
    private final @Nullable StoredCopy stored;
    private final SentParts sentParts;
    private final ClaimedNames fileNames;
    private final Map<MessageId, IdClaim> claims = new LinkedHashMap<>(2, 0.75f, true);

    /** For each receiver that was sent to: what is to be done if it is sent to again. */
    private final Map<String, Runnable> destinations = new HashMap<>(2);

    private final Map<String, Boolean> stepsInLoops = new HashMap<>(2);

    private volatile boolean troubled;
    private @Nullable Send failed;

    private Arrival(int hop, @Nullable StoredCopy stored, SentParts sentParts, ClaimedNames fileNames) {
        this.hop = hop;
        this.stored = stored;
        this.sentParts = sentParts;
        this.fileNames = fileNames;
    }

    /** A message from outside. */
    public static Arrival fresh() {
        return new Arrival(0, null, SentParts.NONE, ClaimedNames.NONE);
    }

    /** A queue's attempt at this copy. */
    public static Arrival outOf(StoredCopy stored, SentParts sentParts) {
        return new Arrival(CopyNote.HOP.of(stored.copy()).orElse(0) + 1, stored, sentParts, sentParts.fileNames());
    }

    public static Arrival of(Exchange exchange) {
        return Lineage.of(exchange).arrival;
    }

    /** As {@link XiHeaders#complete}; and a part of a split gets an id of its own, unless the route has given it one. */
    public static XiHeader complete(Message message) {
        XiHeader header = Lineage.identify(message);
        XiHeaders.set(message, header);
        return header;
    }

    /** A copy that this arrival delivers, in the route of its receiver. */
    public Arrival delivered() {
        return new Arrival(hop + 1, null, SentParts.NONE, fileNames);
    }

    /** Starts to follow an exchange as this arrival. Its headers are ours: no transport has left any. */
    public Outcome follow(Exchange exchange) {
        return Lineage.begin(exchange, this, InboundHeaders.NONE).outcome;
    }

    /** As {@link #follow}, for a copy of an exchange that another component has made. */
    public Outcome followCopy(Exchange copy, Exchange original) {
        return Lineage.begin(copy, this, Lineage.of(original).inbound).outcome;
    }

    /** How often the message was handed on in this engine. At each hop, one message may have its id. */
    public int hop() {
        return hop;
    }

    /** The queue that the message comes out of, if any. */
    public Optional<String> queue() {
        return stored().map(StoredCopy::queue);
    }

    public Optional<StoredCopy> stored() {
        return Optional.ofNullable(stored);
    }

    public SentParts sentParts() {
        return sentParts;
    }

    /** Those of the stored copy that this arrival is, or delivers. */
    public ClaimedNames fileNames() {
        return fileNames;
    }

    /** Whether its queue has made an attempt at it before. */
    public boolean isRetry() {
        return stored != null && stored.attempt() > 1;
    }

    /** Notes a send to this destination, and tells whether there has been one before. */
    public boolean beginSendTo(String destination) {
        Runnable waiting;
        synchronized (this) {
            waiting = destinations.put(destination, destinations.containsKey(destination) ? SEVERAL : () -> {});
        }
        if (waiting != null) {
            waiting.run();
        }
        return waiting != null;
    }

    /** Runs the task as soon as a second message goes to this destination, or now if that is {@code known}. */
    public void onceSeveralGoTo(String destination, boolean known, Runnable task) {
        synchronized (this) {
            if (!known && !SEVERAL.equals(destinations.get(destination))) {
                destinations.put(destination, task);
                return;
            }
        }
        task.run();
    }

    synchronized IdClaim claimOn(MessageId id) {
        if (claims.size() == MAX_CLAIMS && !claims.containsKey(id)) {
            claims.remove(claims.keySet().iterator().next());
        }
        return claims.computeIfAbsent(id, free -> new IdClaim());
    }

    synchronized boolean mayBeInALoop(Exchange exchange, String stepId) {
        return stepsInLoops.computeIfAbsent(stepId, step -> new RouteModel(exchange).mayBeInALoop(step));
    }

    /** Notes that something has failed, so that this run may take another way than the next. */
    void troubled() {
        troubled = true;
    }

    boolean isTroubled() {
        return troubled;
    }

    /** Remembers the latest send if it failed, and returns the one before. */
    synchronized @Nullable Send swapFailed(@Nullable Send latest) {
        Send earlier = failed;
        failed = latest;
        return earlier;
    }
}
