// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Opens the files that a user names, with errors that name them too. */
public final class InputFiles {
    private InputFiles() {}

    public static void requireFile(Path file) throws NoSuchFileException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder; expected a file");
        }
        if (Files.notExists(file)) {
            throw new NoSuchFileException(file.toString());
        }
    }

    public static InputStream open(Path file) throws IOException {
        requireFile(file);
        return Files.newInputStream(file);
    }

    public static RuleSet rules(Path file) throws IOException {
        try (InputStream in = open(file)) {
            return RuleSet.load(in, file.toString());
        }
    }
}
