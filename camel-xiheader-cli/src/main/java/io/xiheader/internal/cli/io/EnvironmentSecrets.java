// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;

/** Secrets come from the environment, since anyone on a machine can read a command line. */
public final class EnvironmentSecrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private EnvironmentSecrets() {}

    public static Optional<String> get(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
    }

    /** The sender's login, from {@code XIHEADER_USER} and {@code XIHEADER_PASSWORD}. */
    public static Optional<Login> senderLogin() {
        Optional<String> user = get("XIHEADER_USER");
        Optional<String> password = get("XIHEADER_PASSWORD");
        if (user.isPresent() != password.isPresent()) {
            throw new BadInputException("Set both XIHEADER_USER and XIHEADER_PASSWORD, or neither");
        }
        return user.map(name -> new Login(name, password.orElseThrow()));
    }

    public static String madeUpPassword() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }
}
