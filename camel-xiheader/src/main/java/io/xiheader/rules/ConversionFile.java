// SPDX-License-Identifier: Apache-2.0
package io.xiheader.rules;

import io.xiheader.internal.rules.RulesSize;
import io.xiheader.internal.rules.Yaml;
import io.xiheader.internal.rules.YamlException;
import io.xiheader.internal.rules.YamlText;
import io.xiheader.routing.Conversion;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.Optional;

/** Reads a file that holds the keys of one content conversion, as they stand under its name in a rules file. */
public final class ConversionFile {
    private ConversionFile() {}

    /**
     * Reads the stream, and leaves it open.
     *
     * @param source the file's name, for errors
     * @throws RulesException with all that is wrong
     */
    public static Conversion load(InputStream in, String source) throws IOException {
        Problems problems = new Problems(source);
        try {
            String text =
                    YamlText.decode(in.readNBytes(RulesSize.MAX_BYTES + 1)).text();
            Optional<Conversion> conversion = new SettingsReader(problems)
                    .conversion(Yaml.parse(Normalizer.normalize(text, Normalizer.Form.NFC)));
            problems.throwIfAny();
            return conversion.orElseThrow();
        } catch (YamlException e) {
            throw new RulesException(source, e.line(), String.valueOf(e.getMessage()));
        }
    }
}
