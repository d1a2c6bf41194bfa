// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The browsers that are signed in to this node. */
public final class BrowserSessions {
    private static final Duration LONGEST = Duration.ofHours(12);
    private static final int MAX_PER_USER = 50;

    private final SecureRandom random = new SecureRandom();
    private final InstantSource clock;
    private final Duration timeout;
    private final Map<String, Session> byId = new LinkedHashMap<>();

    /** The id travels in a cookie; the token proves that a request comes from the console's own page. */
    record Session(String id, String token, ConsoleUser user, Instant started, Instant used) {}

    public BrowserSessions(InstantSource clock, Duration timeout) {
        this.clock = clock;
        this.timeout = timeout;
    }

    synchronized Session open(ConsoleUser user) {
        byId.values().removeIf(this::hasEnded);
        List<Session> own = byId.values().stream()
                .filter(session -> session.user.equals(user))
                .toList();
        if (own.size() >= MAX_PER_USER) {
            close(own.get(0));
        }
        Session session = new Session(secret(), secret(), user, clock.instant(), clock.instant());
        byId.put(session.id, session);
        return session;
    }

    /**
     * An unattended page does not prolong its session, unless its user may neither change anything nor read payloads: that
     * is the login for a screen on the wall.
     */
    synchronized Optional<Session> use(String id, boolean attended) {
        return Optional.ofNullable(byId.computeIfPresent(id, (key, old) -> {
            boolean prolongs = attended || !(old.user.admin() || old.user.readsPayloads());
            Instant used = prolongs ? clock.instant() : old.used;
            return hasEnded(old) ? null : new Session(id, old.token, old.user, old.started, used);
        }));
    }

    synchronized void close(Session session) {
        byId.remove(session.id);
    }

    private boolean hasEnded(Session session) {
        Instant now = clock.instant();
        return session.used.plus(timeout).isBefore(now)
                || session.started.plus(LONGEST).isBefore(now);
    }

    private String secret() {
        byte[] bytes = new byte[32];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
