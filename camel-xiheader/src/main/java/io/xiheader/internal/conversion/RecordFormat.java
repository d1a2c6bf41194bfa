// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.conversion;

import static io.xiheader.routing.ConversionOption.ADDITIONAL_FIELDS;
import static io.xiheader.routing.ConversionOption.BEGIN;
import static io.xiheader.routing.ConversionOption.END;
import static io.xiheader.routing.ConversionOption.FIELDS;
import static io.xiheader.routing.ConversionOption.FORMULAS;
import static io.xiheader.routing.ConversionOption.KEEP_ENCLOSURES;
import static io.xiheader.routing.ConversionOption.KEEP_KEY;
import static io.xiheader.routing.ConversionOption.KEY;
import static io.xiheader.routing.ConversionOption.KEY_FIELD;
import static io.xiheader.routing.ConversionOption.LENGTHS;
import static io.xiheader.routing.ConversionOption.LENGTH_UNIT;
import static io.xiheader.routing.ConversionOption.MISSING_FIELDS;
import static io.xiheader.routing.ConversionOption.OCCURS;
import static io.xiheader.routing.ConversionOption.SEPARATOR;
import static io.xiheader.routing.ConversionOption.TOO_LONG;
import static io.xiheader.routing.ConversionOption.TRIM;

import io.xiheader.routing.Conversion;
import io.xiheader.routing.Conversion.RecordType;
import io.xiheader.routing.ConversionOption;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** One type of record, with what it takes over from its conversion and with the defaults. */
final class RecordFormat {
    static final int ANY_NUMBER = Integer.MAX_VALUE;

    final String name;
    final int occurs;
    final List<String> fields;
    final String separator;
    final List<Integer> lengths;
    final String begin;
    final String end;
    final Enclosure enclosure;
    final boolean keepEnclosures;
    final boolean trim;
    final String key;

    /** The key field's place among the fields, or -1. */
    final int keyIndex;

    final boolean keepKey;
    final String missingFields;
    final boolean ignoresAdditionalFields;
    final String tooLong;
    final boolean escapesFormulas;

    private final boolean countsBytes;
    private final Conversion conversion;
    private final RecordType type;

    private RecordFormat(Conversion conversion, RecordType type) {
        this.conversion = conversion;
        this.type = type;
        name = type.name();
        occurs = type.option(OCCURS).orElse(1);
        fields = setting(FIELDS).orElse(List.of());
        // A record with fixed lengths must not get the separator that is meant for the others, nor the reverse.
        boolean ownLayout =
                type.option(SEPARATOR).isPresent() || type.option(LENGTHS).isPresent();
        separator = (ownLayout ? type.option(SEPARATOR) : conversion.option(SEPARATOR)).orElse("");
        lengths = (ownLayout ? type.option(LENGTHS) : conversion.option(LENGTHS)).orElse(List.of());
        countsBytes = setting(LENGTH_UNIT).orElse("").equals("bytes");
        begin = setting(BEGIN).orElse("");
        end = setting(END).orElse("\n");
        enclosure = lengths.isEmpty() ? Enclosure.of(this::setting) : Enclosure.NONE;
        keepEnclosures = setting(KEEP_ENCLOSURES).orElse(false);
        trim = setting(TRIM).orElse(true);
        key = enclosure.without(type.option(KEY).orElse(""));
        keyIndex = conversion.option(KEY_FIELD).map(fields::indexOf).orElse(-1);
        keepKey = setting(KEEP_KEY).orElse(true);
        missingFields = setting(MISSING_FIELDS).orElse("error");
        ignoresAdditionalFields = setting(ADDITIONAL_FIELDS).orElse("").equals("ignore");
        tooLong = setting(TOO_LONG).orElse("error");
        escapesFormulas = setting(FORMULAS).orElse("escape").equals("escape");
    }

    /** At least one: a conversion that lists no records has one type, called Record. */
    static List<RecordFormat> of(Conversion conversion) {
        List<RecordType> types =
                conversion.records().isEmpty() ? List.of(RecordType.named("Record")) : conversion.records();
        return types.stream().map(type -> new RecordFormat(conversion, type)).toList();
    }

    boolean isFixed() {
        return !lengths.isEmpty();
    }

    /** How much of a fixed length a character takes. */
    int width(int character, Charset encoding) {
        if (!countsBytes) {
            return 1;
        }
        // As a difference, since some encodings start with a byte order mark.
        return (" " + Character.toString(character)).getBytes(encoding).length - " ".getBytes(encoding).length;
    }

    private <T> Optional<T> setting(ConversionOption<T> option) {
        return type.option(option).or(() -> conversion.option(option));
    }
}
