// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.http.login.PasswordHash;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's logins. */
public final class ConsoleAccounts {
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}:]{1,100}");

    private final Map<String, Account> byName = new HashMap<>();

    public ConsoleAccounts(Map<String, String> admins, Map<String, String> viewers) {
        admins.forEach((name, password) -> add(new ConsoleUser(name, true), password));
        viewers.forEach((name, password) -> add(new ConsoleUser(name, false), password));
        if (byName.isEmpty()) {
            throw new IllegalArgumentException("The console needs a login, and has no default one: add an admin");
        }
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Optional<ConsoleUser> check(String name, String password) {
        return Optional.ofNullable(byName.get(name))
                .filter(account -> account.accepts(password))
                .map(account -> account.user);
    }

    /** Refuses a login that the senders have too. */
    public void requireOtherThan(@Nullable String sender, @Nullable String password) {
        if (sender != null && password != null && check(sender, password).isPresent()) {
            throw new IllegalArgumentException(
                    "The console's login '" + sender + "' is the senders' login; give the console one of its own");
        }
    }

    private void add(ConsoleUser user, String password) {
        if (!NAME.matcher(user.name()).matches()) {
            throw new IllegalArgumentException("A console login needs a name of 1 to 100 characters, without a colon");
        }
        if (password.isBlank()) {
            throw new IllegalArgumentException("The console's login '" + user.name() + "' has no password");
        }
        if (byName.put(user.name(), new Account(user, password)) != null) {
            throw new IllegalArgumentException("The console's login '" + user.name() + "' is both admin and viewer");
        }
    }

    /** A slow hash is worked out only until the right password has been seen; scripts send it with every call. */
    private static final class Account {
        private final ConsoleUser user;
        private final @Nullable PasswordHash hash;
        private volatile @Nullable String known;

        Account(ConsoleUser user, String password) {
            this.user = user;
            this.hash = PasswordHash.parse(password).orElse(null);
            if (hash == null && password.startsWith("pbkdf2-")) {
                throw new IllegalArgumentException(
                        "The password hash of the console's login '" + user.name() + "' is incomplete");
            }
            this.known = hash == null ? password : null;
        }

        boolean accepts(String password) {
            if (known == null && hash != null && hash.matches(password)) {
                known = password;
            }
            String expected = known;
            return expected != null && MessageDigest.isEqual(password.getBytes(UTF_8), expected.getBytes(UTF_8));
        }
    }
}
