// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import io.xiheader.rules.RuleSet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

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

    /** Reads a text in UTF-8, or in the encoding of its byte order mark. Errors call it by the name. */
    public static <T> T readText(InputStream in, Object name, IOFunction<BufferedReader, T> reader) throws IOException {
        try {
            return reader.apply(new BufferedReader(new YamlUnicodeReader(in)));
        } catch (CharacterCodingException e) {
            throw new BadInputException(name + ": is not UTF-8; save it in that encoding", e);
        }
    }

    public static String text(Path file) throws IOException {
        try (InputStream in = open(file)) {
            return readText(in, file, IOUtils::toString);
        }
    }

    public static RuleSet rules(Path file) throws IOException {
        try (InputStream in = open(file)) {
            return RuleSet.load(in, file.toString());
        }
    }
}
