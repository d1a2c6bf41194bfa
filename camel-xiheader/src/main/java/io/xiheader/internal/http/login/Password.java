// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.intake.Refusal;
import io.xiheader.internal.text.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One login's password, for the server and the console. It is never kept in clear.
 *
 * <p>The slow hash is worked out only until the right password has been seen once; from then on a
 * quick digest of it decides. Slow hashes run one at a time, with a rest after a wrong guess.
 */
public final class Password {
    private static final int MAX_WAITING = 64;
    private static final long WAIT_SECONDS = 10;
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Semaphore HASHING = new Semaphore(1, true);

    private final byte[] salt = new byte[16];
    private final @Nullable PasswordHash hash;
    private volatile byte @Nullable [] known;

    private Password(@Nullable PasswordHash hash) {
        this.hash = hash;
        RANDOM.nextBytes(salt);
    }

    /** A new password of 32 hexadecimal digits. */
    public static String random() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static Password hashed(PasswordHash hash) {
        return new Password(hash);
    }

    public static Password plain(String text) {
        Password password = new Password(null);
        password.known = password.digest(text);
        return password;
    }

    /** Throws a {@link Refusal} if too many guesses are waiting to be checked. */
    public boolean matches(String given) {
        if (known == null && hash != null) {
            try {
                learn(hash, given);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Refusal.unavailable("The server is stopping");
            }
        }
        return MessageDigest.isEqual(known, digest(given));
    }

    private void learn(PasswordHash slow, String given) throws InterruptedException {
        if (HASHING.getQueueLength() >= MAX_WAITING || !HASHING.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
            throw Refusal.unavailable("Too many logins are being checked");
        }
        try {
            long start = System.nanoTime();
            if (known != null) {
                return;
            }
            if (slow.matches(given)) {
                known = digest(given);
            } else {
                TimeUnit.NANOSECONDS.sleep(System.nanoTime() - start); // guessing gets half of one core at most
            }
        } finally {
            HASHING.release();
        }
    }

    private byte[] digest(String text) {
        MessageDigest sha = Sha256.newDigest();
        sha.update(salt);
        return sha.digest(text.getBytes(UTF_8));
    }
}
