// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.xiheader.format.xi.XiFormatException;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** What an XML text becomes in JSON. */
public enum JsonType {
    STRING,
    INTEGER,
    DECIMAL,
    BOOLEAN;

    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
    private static final Pattern FRACTION = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,4})?");
    /** Numbers that every JSON parser gives back as they are written: no zeros at either end, at most 15 digits. */
    private static final Pattern LOSSLESS = Pattern.compile("0|-?(?=[\\d.]{1,15}$)([1-9]\\d*|0(?=\\.))(\\.\\d*[1-9])?");

    /** The type of a text that has no rule. */
    static JsonType of(String text) {
        if (text.equals("true") || text.equals("false")) {
            return BOOLEAN;
        }
        return LOSSLESS.matcher(text).matches() ? DECIMAL : STRING;
    }

    void write(String name, String text, JsonGenerator out) throws IOException {
        String value = text.strip();
        if (this == STRING) {
            out.writeString(text);
        } else if (value.isEmpty()) {
            out.writeNull();
        } else if (this == BOOLEAN && value.matches("(?i)true|false|1|0")) {
            out.writeBoolean(value.matches("(?i)true|1"));
        } else if (this != BOOLEAN
                && (this == INTEGER ? WHOLE : FRACTION).matcher(value).matches()) {
            out.writeNumber(new BigDecimal(value).toPlainString());
        } else {
            throw mismatch(name, text);
        }
    }

    XiFormatException mismatch(String name, String text) {
        return new XiFormatException(
                XiFormatException.Kind.MALFORMED,
                Printable.shown(name) + " is '" + Printable.shown(text) + "'; expected a value of its JSON type, "
                        + name().toLowerCase(Locale.ROOT));
    }
}
