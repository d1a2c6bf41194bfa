// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.login;

import io.xiheader.component.http.HttpCall;
import io.xiheader.component.http.HttpOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides who is calling: by a password, or by a client certificate's subject. */
public final class Logins {
    /** The login of a caller who gave none, where that is allowed. */
    public static final String ANONYMOUS = "";

    private final boolean anonymous;
    private final Map<String, Password> configured;
    private final @Nullable LoginsFile file;

    public Logins(HttpOptions options) throws IOException {
        String name = Objects.toString(options.getUsername(), "");
        String password = Objects.toString(options.getPassword(), "");
        if (name.isEmpty() != password.isEmpty() || name.contains(":")) {
            throw new IllegalArgumentException(
                    "xiheader:server needs both a username, without a colon, and a password");
        }
        String path = options.getLoginsFile();
        this.anonymous = options.isAnonymous();
        this.configured = name.isEmpty() ? Map.of() : Map.of(name, Password.plain(password));
        this.file = path == null ? null : new LoginsFile(Path.of(path.replaceFirst("^file:", "")));
        if (!anonymous && hasNone()) {
            throw new IllegalArgumentException(
                    "xiheader:server asks senders for a login, but has none. Set username and"
                            + " password, or loginsFile; or set anonymous=true to take messages from anybody");
        }
    }

    private boolean hasNone() {
        return configured.isEmpty() && file == null;
    }

    /** Whether callers can come in under more than one login. Coming in without one counts as a login too. */
    public boolean hasSeveral() {
        LoginsFile.Entries entries = file == null ? LoginsFile.Entries.NONE : file.current();
        Set<String> names = new HashSet<>(configured.keySet());
        if (anonymous) {
            names.add(ANONYMOUS);
        }
        for (Collection<String> listed :
                List.of(entries.passwords().keySet(), entries.subjects().values())) {
            for (Iterator<String> each = listed.iterator(); each.hasNext() && names.size() < 2; ) {
                names.add(each.next());
            }
        }
        return names.size() > 1;
    }

    /** The caller's login; empty if it may not come in. */
    public Optional<String> identify(HttpCall call) {
        LoginsFile.Entries entries = file == null ? LoginsFile.Entries.NONE : file.current();
        String authorization = call.header("Authorization");
        if (authorization != null && !hasNone()) {
            return BasicCredentials.parse(authorization)
                    .filter(given -> isRight(given, entries))
                    .map(BasicCredentials::name);
        }
        X509Certificate certificate = call.clientCertificate();
        String certified = certificate == null ? null : entries.subjects().get(certificate.getSubjectX500Principal());
        return Optional.ofNullable(certified == null && anonymous ? ANONYMOUS : certified);
    }

    /** The name that the caller gave if that is a login, and otherwise the empty text. */
    public String knownName(HttpCall call) {
        return BasicCredentials.parse(Objects.toString(call.header("Authorization"), ""))
                .map(BasicCredentials::name)
                .filter(name -> configured.containsKey(name)
                        || (file != null && file.current().passwords().containsKey(name)))
                .orElse(ANONYMOUS);
    }

    private boolean isRight(BasicCredentials given, LoginsFile.Entries entries) {
        Password password =
                configured.getOrDefault(given.name(), entries.passwords().get(given.name()));
        return password != null && password.matches(given.password());
    }
}
