// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.internal.text.PercentEncoding;
import io.xiheader.internal.text.Printable;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * Converts between names and text where the JVM cannot. On Unix a name is bytes, which need not be in the encoding of
 * our locale. A {@link Path} and its URI keep those bytes; a {@link java.io.File} does not.
 */
final class FileNames {
    private static final char UNDECODABLE = '\uFFFD';

    private FileNames() {}

    /** The last name of the path, read in the locale's encoding, or else as UTF-8, or else as Latin-1. */
    static String of(Path file) {
        String name = String.valueOf(file.getFileName());
        if (name.indexOf(UNDECODABLE) < 0) {
            return name;
        }
        String[] segments = file.toUri().getRawPath().split("/", 0);
        String escaped = segments[segments.length - 1].replace("+", "%2B");
        String utf8 = URLDecoder.decode(escaped, UTF_8);
        return utf8.indexOf(UNDECODABLE) < 0 ? utf8 : URLDecoder.decode(escaped, ISO_8859_1);
    }

    /** Camel takes a backslash for a separator, with which a name could lead out of its folder. */
    static String forCamel(Path file) {
        return of(file).replace('\\', '_');
    }

    static String printable(Path file) {
        Path folder = file.getParent();
        return Printable.whole(
                (folder == null ? "" : folder + file.getFileSystem().getSeparator()) + of(file));
    }

    /** As {@link Path#resolve(String)}, but what the locale cannot encode is written in UTF-8. */
    static Path resolve(Path folder, String path) {
        try {
            return folder.resolve(path);
        } catch (InvalidPathException e) {
            String base =
                    path.startsWith("/") ? "file://" : folder.toUri().toString().replaceFirst("/?$", "/");
            return Path.of(URI.create(base + PercentEncoding.encode(path).replace("%2F", "/")));
        }
    }
}
