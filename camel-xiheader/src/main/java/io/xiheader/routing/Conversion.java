// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import io.xiheader.internal.text.Names;
import io.xiheader.internal.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * PI's content conversion: how the lines of a text and the elements of an XML document stand for each other.
 *
 * @param options the settings by their keys, as typed
 * @param records the types of record, in the order of a recordset
 */
public record Conversion(Map<String, String> options, List<RecordType> records) {
    /** A conversion without settings, to add some to. */
    public static final Conversion EMPTY = new Conversion(Map.of(), List.of());

    /** One kind of line, and the element that stands for it. */
    public record RecordType(String name, Map<String, String> options) {
        public RecordType {
            name = Names.required("name", name);
            try {
                SettingValues.xmlName(name);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "name is '" + Printable.shown(name) + "'; expected " + e.getMessage(), e);
            }
            options = Setting.checked("a record", options, ConversionOption.OF_RECORD);
        }

        public static RecordType named(String name) {
            return new RecordType(name, Map.of());
        }

        public RecordType with(ConversionOption<?> option, String value) {
            return new RecordType(name, option.addedTo(options, value));
        }

        public <T> Optional<T> option(ConversionOption<T> option) {
            return option.in(options);
        }
    }

    public Conversion {
        options = Setting.checked("a conversion", options, ConversionOption.OF_CONVERSION);
        records = List.copyOf(records);
    }

    /** This conversion with one more setting, spelt as in the rules file. */
    public Conversion with(ConversionOption<?> option, String value) {
        return new Conversion(option.addedTo(options, value), records);
    }

    public Conversion with(RecordType record) {
        return new Conversion(options, Names.plus(records, List.of(record)));
    }

    public <T> Optional<T> option(ConversionOption<T> option) {
        return option.in(options);
    }
}
