// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.rules.ConversionFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;

/** Runs a conversion that is given as the keys of a YAML map. */
final class Conversions {
    private Conversions() {}

    static Conversion of(String keys) throws IOException {
        return ConversionFile.load(new ByteArrayInputStream(("{" + keys + "}").getBytes(UTF_8)), "test");
    }

    /** Without declarations, and without the line breaks between elements. */
    static List<String> readAll(String keys, byte[] text) throws IOException {
        Conversion conversion = of(keys);
        List<String> documents = new ArrayList<>();
        try (TextToXml reader = TextToXml.open(conversion, Content.of(text), encoding(conversion))) {
            while (reader.hasNext()) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                reader.writeNext(out);
                documents.add(out.toString(UTF_8).replaceAll("(</[\\w:]+>|<(ns:)?[DS]\\b[^>]*>)\n|<\\?.*\n", "$1"));
            }
        }
        return documents;
    }

    static String read(String keys, String text) throws IOException {
        return String.join("\n", readAll(keys, text.getBytes(UTF_8)));
    }

    static String write(String keys, String xml) throws IOException {
        Conversion conversion = of(keys);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        XmlToText.write(conversion, Content.of(xml.getBytes(UTF_8)), out, encoding(conversion));
        return out.toString(encoding(conversion));
    }

    private static Charset encoding(Conversion conversion) {
        return conversion.option(ConversionOption.ENCODING).orElse(UTF_8);
    }
}
