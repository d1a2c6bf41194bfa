// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;

/**
 * A login at a server. Paths are absolute. A refusal by the server is a {@link FileSystemException}; after any other
 * exception the connection is of no more use. For one thread at a time, but any may close it.
 */
interface FileProtocol extends Closeable {
    /** The folder in which the login starts. */
    String home();

    /** Fails if the connection has ended. */
    void ping() throws IOException;

    /** Throws {@link NoSuchFileException} if there is no such folder. */
    List<RemoteStat> list(String folder) throws IOException;

    Optional<RemoteStat> stat(String file) throws IOException;

    /** The time of the last change, if the server knows it better than its listings may show it. */
    default Optional<Instant> exactTime(String file) throws IOException {
        return Optional.empty();
    }

    boolean isFolder(String path) throws IOException;

    <R> R read(String file, IOFunction<InputStream, R> reader) throws IOException;

    void write(String file, InputStream content, boolean append) throws IOException;

    /** Some servers replace a file that has the new name, and others refuse. */
    void rename(String from, String to) throws IOException;

    /** Where the protocol has a way, this refuses to replace a file. */
    default void renameExclusively(String from, String to) throws IOException {
        rename(from, to);
    }

    void chmod(String file, String octal) throws IOException;

    void delete(String file) throws IOException;

    void makeFolder(String folder) throws IOException;

    void deleteFolder(String folder) throws IOException;
}
