// SPDX-License-Identifier: Apache-2.0
package io.xiheader.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The pages of the manual, whose examples and tables the tests hold true. */
public final class Manual {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Manual() {}

    /** The first code block of that language on a page. */
    public static String example(String page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
