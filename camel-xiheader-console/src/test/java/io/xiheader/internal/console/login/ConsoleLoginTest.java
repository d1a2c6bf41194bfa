// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.console.ConsoleSettings;
import io.xiheader.console.XiConsole;
import io.xiheader.internal.http.login.PasswordHash;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsoleLoginTest {
    private Instant now = Instant.EPOCH;
    private final LoginThrottle throttle = new LoginThrottle(() -> now);

    private void guess(String name, String address, int times) {
        for (int i = 0; i < times; i++) {
            throttle.failed(name, address, name.equals("admin"));
        }
    }

    @Test
    void thereIsNoConsoleWithoutAPassword() {
        assertThatThrownBy(() -> new XiConsole(new ConsoleSettings())).hasMessageContaining("needs a login");
        assertThatThrownBy(() -> new XiConsole(new ConsoleSettings().admin("admin", " ")))
                .hasMessageContaining("has no password");
    }

    @Test
    void aHashStandsForItsPasswordAndIsNoPasswordItself() {
        String hash = PasswordHash.of("secret");
        ConsoleAccounts accounts = new ConsoleAccounts(Map.of(), Map.of("audit", hash), Set.of());

        assertThat(accounts.check("audit", "secret")).contains(new ConsoleUser("audit", false, false));
        assertThat(accounts.check("audit", hash)).isEmpty();
        assertThatThrownBy(() -> new ConsoleAccounts(Map.of(), Map.of("audit", "pbkdf2-sha25600000"), Set.of()))
                .hasMessageContaining("incomplete");
    }

    @Test
    void noPasswordIsKeptInClear() throws IllegalAccessException {
        ConsoleAccounts accounts = new ConsoleAccounts(
                Map.of("ann", "plain secret"), Map.of("audit", PasswordHash.of("hashed secret")), Set.of());
        assertThat(accounts.check("ann", "plain secret")).isPresent();
        assertThat(accounts.check("audit", "hashed secret")).isPresent();

        assertThat(textsIn(accounts)).contains("ann", "audit").noneMatch(text -> text.contains("secret"));
    }

    private static List<String> textsIn(Object value) throws IllegalAccessException {
        List<String> texts = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            for (Object item : map.values()) {
                texts.addAll(textsIn(item));
            }
        } else if (value != null && value.getClass().getName().startsWith("io.xiheader.")) {
            for (Field field : value.getClass().getDeclaredFields()) {
                field.setAccessible(true);
                texts.addAll(textsIn(field.get(value)));
            }
        } else {
            texts.add(
                    value instanceof byte[] bytes ? new String(bytes, StandardCharsets.UTF_8) : String.valueOf(value));
        }
        return texts;
    }

    @Test
    void theWaitDoublesUpToAMinuteWhereverTheGuessesComeFrom() {
        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < 11; i++) {
            guess("admin", "address " + i, 1);
            waits.add(throttle.remaining("admin", "a new one").toSeconds());
        }

        assertThat(waits).containsExactly(0L, 0L, 0L, 0L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);
    }

    @Test
    void aStrangerCannotLockOutAFamiliarAddress() {
        throttle.succeeded("admin", "office");
        guess("admin", "elsewhere", 20);

        assertThat(throttle.remaining("admin", "office")).isZero();
    }

    @Test
    void neitherMadeUpNamesNorSuccessesEraseTheCount() {
        throttle.succeeded("admin", "proxy");
        guess("admin", "proxy", 20);
        throttle.succeeded("admin", "proxy");
        IntStream.range(0, 20_000).forEach(i -> guess("name " + i, "proxy", 1));

        assertThat(throttle.remaining("admin", "proxy")).isEqualTo(LoginThrottle.LONGEST_WAIT);
    }

    @Test
    void oldFailuresAreForgotten() {
        guess("admin", "office", 20);
        now = now.plus(Duration.ofHours(1));
        guess("admin", "office", 1);

        assertThat(throttle.remaining("admin", "office")).isZero();
    }

    @Test
    void aSessionEndsWhenIdleAndAtTheLatestAfterTwelveHours() {
        BrowserSessions sessions = new BrowserSessions(() -> now, Duration.ofMinutes(90));
        String idle = sessions.open(new ConsoleUser("admin", true, true)).id();
        String busy = sessions.open(new ConsoleUser("admin", true, true)).id();
        for (int hour = 1; hour <= 12; hour++) {
            now = now.plus(Duration.ofHours(1));
            assertThat(sessions.use(busy, true)).isPresent();
            if (hour == 2) {
                assertThat(sessions.use(idle, true)).isEmpty();
            }
        }
        now = now.plusSeconds(1);

        assertThat(sessions.use(busy, true)).isEmpty();
    }

    @Test
    void anUnattendedPageKeepsOnlyAPlainViewerSignedIn() {
        BrowserSessions sessions = new BrowserSessions(() -> now, Duration.ofMinutes(30));
        String admin = sessions.open(new ConsoleUser("admin", true, true)).id();
        String reader = sessions.open(new ConsoleUser("reader", false, true)).id();
        String wall = sessions.open(new ConsoleUser("wall", false, false)).id();
        now = now.plus(Duration.ofMinutes(20));
        assertThat(List.of(admin, reader, wall))
                .allMatch(id -> sessions.use(id, false).isPresent());

        now = now.plus(Duration.ofMinutes(20));

        assertThat(List.of(admin, reader, wall))
                .filteredOn(id -> sessions.use(id, false).isPresent())
                .containsExactly(wall);
    }
}
