// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.routes;

import io.xiheader.internal.content.TempFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Hands a made-up password to the user without writing it into a log, which others read and keep. */
public final class PasswordFiles {
    private PasswordFiles() {}

    /**
     * Writes it into a new file that only its owner can read, and that goes when the process ends.
     *
     * @return words that say where it is, to follow "with"
     */
    public static String describe(String user, String password, Path dataDirectory) {
        try {
            TempFiles.createPrivateDirectory(dataDirectory);
            // Under a name of its own, since nodes on PostgreSQL may share the folder.
            Path file = Files.createTempFile(dataDirectory.toAbsolutePath(), user + "-password-", ".txt");
            file.toFile().deleteOnExit();
            return "the password in the file " + Files.writeString(file, password);
        } catch (IOException e) {
            return "a password that could not be written to a file (" + e + "), so set a login";
        }
    }
}
