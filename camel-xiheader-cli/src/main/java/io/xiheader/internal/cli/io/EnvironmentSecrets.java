// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import java.util.Optional;

/** Secrets come from the environment, since anyone on a machine can read a command line. */
public final class EnvironmentSecrets {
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

    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }
}
