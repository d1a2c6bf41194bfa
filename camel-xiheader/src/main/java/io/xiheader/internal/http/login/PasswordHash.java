// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.login;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted, slow hash of a password, written {@code pbkdf2-sha256$ITERATIONS$SALT$HASH} with Base64 values. */
public final class PasswordHash {
    private static final int ITERATIONS = 600_000;
    private static final int BYTES = 32;
    private static final Pattern FORM =
            Pattern.compile("pbkdf2-sha256\\$([1-9]\\d{0,6})\\$([A-Za-z0-9+/]{22})\\$([A-Za-z0-9+/]{43})");

    private final int iterations;
    private final byte[] salt;
    private final byte[] hash;

    private PasswordHash(int iterations, byte[] salt, byte[] hash) {
        this.iterations = iterations;
        this.salt = salt;
        this.hash = hash;
    }

    /** The text that stands for this password in a logins file. Each call gives another. */
    public static String of(String password) {
        return of(password, ITERATIONS);
    }

    public static String of(String password, int iterations) {
        byte[] salt = new byte[BYTES / 2];
        new SecureRandom().nextBytes(salt);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "pbkdf2-sha256$" + iterations + "$" + base64.encodeToString(salt) + "$"
                + base64.encodeToString(derive(password, salt, iterations));
    }

    /** Empty if the text is no such hash. */
    public static Optional<PasswordHash> parse(String text) {
        Matcher form = FORM.matcher(text);
        Base64.Decoder base64 = Base64.getDecoder();
        return form.matches()
                ? Optional.of(new PasswordHash(
                        Integer.parseInt(form.group(1)), base64.decode(form.group(2)), base64.decode(form.group(3))))
                : Optional.empty();
    }

    /** Slow on purpose. */
    public boolean matches(String password) {
        return MessageDigest.isEqual(hash, derive(password, salt, iterations));
    }

    private static byte[] derive(String password, byte[] salt, int iterations) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, BYTES * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
