// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http.login;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.x500.X500Principal;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Lines of {@code NAME: HASH} and {@code NAME: certificate SUBJECT}. A bad change leaves the old logins in force. */
final class LoginsFile {
    private static final Logger LOG = LoggerFactory.getLogger(LoginsFile.class);
    private static final Pattern LINE = Pattern.compile("([^:]+?)\\s*:\\s*(?:(?i:certificate)\\s+(.+)|(\\S+))");

    record Entries(Map<String, Password> passwords, Map<X500Principal, String> subjects) {
        static final Entries NONE = new Entries(Map.of(), Map.of());
    }

    private final Path file;
    private Entries entries;
    private String version;

    LoginsFile(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("The logins file " + file + " does not exist");
        }
        this.file = file;
        this.version = version();
        this.entries = read();
    }

    synchronized Entries current() {
        String now = version();
        if (!now.equals(version)) {
            version = now;
            try {
                entries = read();
            } catch (IOException | IllegalArgumentException e) {
                LOG.warn(
                        "The former logins stay in force: {}",
                        e instanceof IOException ? e.toString() : e.getMessage());
            }
        }
        return entries;
    }

    private String version() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size();
        } catch (IOException gone) {
            return "";
        }
    }

    private Entries read() throws IOException {
        Entries read = new Entries(new HashMap<>(), new HashMap<>());
        List<String> lines;
        try (InputStream in = Files.newInputStream(file)) {
            lines = IOUtils.toString(new YamlUnicodeReader(in)).lines().toList();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + ": expected text in UTF-8", e);
        }
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replace("\uFEFF", "").strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                add(line, read, file + ", line " + (i + 1) + ": ");
            }
        }
        return read;
    }

    // The line may hold a password in clear, so no error repeats it.
    private static void add(String line, Entries into, String place) {
        Supplier<IllegalArgumentException> malformed = () -> new IllegalArgumentException(
                place + "expected 'NAME: pbkdf2-sha256$...' or 'NAME: certificate CN=...'; a password must be hashed");
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw malformed.get();
        }
        boolean repeated;
        if (parts.group(2) == null) {
            Password password =
                    Password.hashed(PasswordHash.parse(parts.group(3)).orElseThrow(malformed));
            repeated = into.passwords.put(parts.group(1), password) != null;
        } else {
            try {
                repeated = into.subjects.put(new X500Principal(parts.group(2)), parts.group(1)) != null;
            } catch (IllegalArgumentException noName) {
                throw malformed.get();
            }
        }
        if (repeated) {
            throw new IllegalArgumentException(place + "an earlier line has the same login or subject");
        }
    }
}
