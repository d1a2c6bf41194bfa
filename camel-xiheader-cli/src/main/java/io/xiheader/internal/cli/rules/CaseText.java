// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small files that people type beside a saved message. */
final class CaseText {
    private static final int MAX_BYTES = 1 << 20;

    private CaseText() {}

    /** The text, in UTF-8 or in the encoding of its byte order mark. */
    static String read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new BadInputException(file + ": is larger than 1 MB; expected a few lines");
        }
        return InputFiles.text(file);
    }
}
