// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.login;

import io.xiheader.internal.http.login.Password;
import io.xiheader.internal.http.login.PasswordHash;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's logins. */
public final class ConsoleAccounts {
    private static final Pattern NAME = Pattern.compile("[^\\p{Cc}:]{1,100}");

    private final Map<String, Account> byName = new HashMap<>();

    public ConsoleAccounts(Map<String, String> admins, Map<String, String> viewers, Set<String> payloadReaders) {
        admins.forEach((name, password) -> add(new ConsoleUser(name, true, true), password));
        viewers.forEach((name, password) -> add(new ConsoleUser(name, false, payloadReaders.contains(name)), password));
        if (byName.isEmpty()) {
            throw new IllegalArgumentException("The console needs a login, and has no default one: add an admin");
        }
        for (String name : payloadReaders) {
            if (!has(name)) {
                throw new IllegalArgumentException(
                        "payloadReaders names '" + name + "', which is no login of the console");
            }
        }
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Optional<ConsoleUser> check(String name, String password) {
        return Optional.ofNullable(byName.get(name))
                .filter(account -> account.password.matches(password))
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
        Optional<PasswordHash> hash = PasswordHash.parse(password);
        if (hash.isEmpty() && password.startsWith("pbkdf2-")) {
            throw new IllegalArgumentException(
                    "The password hash of the console's login '" + user.name() + "' is incomplete");
        }
        Account account = new Account(user, hash.map(Password::hashed).orElseGet(() -> Password.plain(password)));
        if (byName.put(user.name(), account) != null) {
            throw new IllegalArgumentException("The console's login '" + user.name() + "' is both admin and viewer");
        }
    }

    private record Account(ConsoleUser user, Password password) {}
}
