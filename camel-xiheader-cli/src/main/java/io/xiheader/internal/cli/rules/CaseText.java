// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.internal.cli.io.BadInputException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the small files that people type beside a saved message. */
final class CaseText {
    private static final int MAX_BYTES = 1 << 20;

    private CaseText() {}

    /** The text, in UTF-8 or in the encoding of its byte order mark. */
    static String read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new BadInputException(file + ": is larger than 1 MB; expected a few lines");
        }
        StringWriter text = new StringWriter();
        try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
            reader.transferTo(text);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": is not UTF-8; save it in that encoding", e);
        }
        return text.toString();
    }
}
