// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A setting of a {@link Conversion}, or of one of its records. */
public final class ConversionOption<T> extends Setting<T> {
    /** The root element. */
    public static final ConversionOption<String> DOCUMENT = new ConversionOption<>("document", SettingValues::xmlName);
    /** The root's namespace. */
    public static final ConversionOption<String> NAMESPACE = new ConversionOption<>("namespace", SettingValues::text);
    /** The element around each recordset. Without it, the records stand in the root. */
    public static final ConversionOption<String> RECORDSET =
            new ConversionOption<>("recordset", SettingValues::xmlName);
    /** That element's namespace. */
    public static final ConversionOption<String> RECORDSET_NAMESPACE =
            new ConversionOption<>("recordsetNamespace", SettingValues::text);
    /** How many recordsets make one message. */
    public static final ConversionOption<Integer> RECORDSETS_PER_MESSAGE =
            new ConversionOption<>("recordsetsPerMessage", SettingValues::count);
    /** Whether the records of a recordset come as listed, {@code ascending}, or in {@code variable} order. */
    public static final ConversionOption<String> ORDER =
            new ConversionOption<>("order", SettingValues.oneOf("ascending", "variable"));
    /** The field that tells the record types apart. */
    public static final ConversionOption<String> KEY_FIELD = new ConversionOption<>("keyField", SettingValues::xmlName);
    /** How its values are compared. */
    public static final ConversionOption<String> KEY_TYPE =
            new ConversionOption<>("keyType", SettingValues.oneOf("text", "ignoreCase", "number"));
    /** How many lines at the start are passed over. */
    public static final ConversionOption<Integer> SKIP_LINES =
            new ConversionOption<>("skipLines", text -> text.equals("0") ? 0 : SettingValues.count(text));
    /** Whether a line with the fields' names comes first. */
    public static final ConversionOption<Boolean> HEADER_LINE =
            new ConversionOption<>("headerLine", SettingValues::flag);
    /** A text that is written in place of those names. */
    public static final ConversionOption<String> HEADER_TEXT =
            new ConversionOption<>("headerText", Shape.VERBATIM, SettingValues::text);
    /** Whether an empty line is written after the header line. */
    public static final ConversionOption<Boolean> BLANK_LINE_AFTER_HEADER =
            new ConversionOption<>("blankLineAfterHeader", SettingValues::flag);
    /** The encoding of the text. */
    public static final ConversionOption<Charset> ENCODING =
            new ConversionOption<>("encoding", SettingValues::encoding);
    /** How often the record stands in a recordset; {@code *} gives the largest integer. */
    public static final ConversionOption<Integer> OCCURS =
            new ConversionOption<>("occurs", text -> text.equals("*") ? Integer.MAX_VALUE : SettingValues.count(text));
    /** The key field's value in records of this type. */
    public static final ConversionOption<String> KEY = new ConversionOption<>("key", SettingValues::text);
    /** The fields' names. */
    public static final ConversionOption<List<String>> FIELDS =
            new ConversionOption<>("fields", Shape.LIST, SettingValues.listOf(SettingValues::xmlName));
    /** The text between two fields. */
    public static final ConversionOption<String> SEPARATOR =
            new ConversionOption<>("separator", Shape.VERBATIM, SettingValues::text);
    /** The fields' fixed lengths. */
    public static final ConversionOption<List<Integer>> LENGTHS =
            new ConversionOption<>("lengths", Shape.LIST, SettingValues.listOf(SettingValues::count));
    /** Whether those count {@code characters} or {@code bytes}. */
    public static final ConversionOption<String> LENGTH_UNIT =
            new ConversionOption<>("lengthUnit", SettingValues.oneOf("characters", "bytes"));
    /** The text before each record. */
    public static final ConversionOption<String> BEGIN = new ConversionOption<>("begin", Shape.VERBATIM, text -> text);
    /** The text after each record, in place of a line break. */
    public static final ConversionOption<String> END = new ConversionOption<>("end", Shape.VERBATIM, text -> text);
    /** The sign before a value that may hold separators; empty for none. */
    public static final ConversionOption<String> ENCLOSURE =
            new ConversionOption<>("enclosure", Shape.VERBATIM, text -> text);
    /** The sign after such a value, if it is another one. */
    public static final ConversionOption<String> ENCLOSURE_END =
            new ConversionOption<>("enclosureEnd", Shape.VERBATIM, SettingValues::text);
    /** What stands for the opening sign within a value. */
    public static final ConversionOption<String> ENCLOSURE_ESCAPE =
            new ConversionOption<>("enclosureEscape", Shape.VERBATIM, SettingValues::text);
    /** What stands for the closing sign within a value. */
    public static final ConversionOption<String> ENCLOSURE_END_ESCAPE =
            new ConversionOption<>("enclosureEndEscape", Shape.VERBATIM, SettingValues::text);
    /** Whether the signs stay in the value that is read. */
    public static final ConversionOption<Boolean> KEEP_ENCLOSURES =
            new ConversionOption<>("keepEnclosures", SettingValues::flag);
    /** Whether the key field gets an element. */
    public static final ConversionOption<Boolean> KEEP_KEY = new ConversionOption<>("keepKey", SettingValues::flag);
    /** Whether blanks around a value are taken off. */
    public static final ConversionOption<Boolean> TRIM = new ConversionOption<>("trim", SettingValues::flag);
    /** What becomes of a line with too few fields. */
    public static final ConversionOption<String> MISSING_FIELDS =
            new ConversionOption<>("missingFields", SettingValues.oneOf("error", "ignore", "add"));
    /** What becomes of a line with too many. */
    public static final ConversionOption<String> ADDITIONAL_FIELDS =
            new ConversionOption<>("additionalFields", SettingValues.oneOf("error", "ignore"));
    /** What becomes of a value that is longer than its field. */
    public static final ConversionOption<String> TOO_LONG =
            new ConversionOption<>("tooLong", SettingValues.oneOf("error", "cut", "ignore"));
    /** Whether a value that a spreadsheet would run as a formula is written with an apostrophe before it. */
    public static final ConversionOption<String> FORMULAS =
            new ConversionOption<>("formulas", SettingValues.oneOf("escape", "keep"));

    /** These may stand in a record, or in the conversion for all records that do not have their own. */
    private static final List<ConversionOption<?>> LAYOUT = List.of(
            FIELDS,
            SEPARATOR,
            LENGTHS,
            LENGTH_UNIT,
            BEGIN,
            END,
            ENCLOSURE,
            ENCLOSURE_END,
            ENCLOSURE_ESCAPE,
            ENCLOSURE_END_ESCAPE,
            KEEP_ENCLOSURES,
            KEEP_KEY,
            TRIM,
            MISSING_FIELDS,
            ADDITIONAL_FIELDS,
            TOO_LONG,
            FORMULAS);

    public static final List<ConversionOption<?>> OF_CONVERSION = withLayout(
            DOCUMENT,
            NAMESPACE,
            RECORDSET,
            RECORDSET_NAMESPACE,
            RECORDSETS_PER_MESSAGE,
            ORDER,
            KEY_FIELD,
            KEY_TYPE,
            SKIP_LINES,
            HEADER_LINE,
            HEADER_TEXT,
            BLANK_LINE_AFTER_HEADER,
            ENCODING);
    public static final List<ConversionOption<?>> OF_RECORD = withLayout(OCCURS, KEY);

    private ConversionOption(String key, Function<String, T> parser) {
        this(key, Shape.LINE, parser);
    }

    private ConversionOption(String key, Shape shape, Function<String, T> parser) {
        super(key, shape, parser);
    }

    private static List<ConversionOption<?>> withLayout(ConversionOption<?>... own) {
        return Stream.concat(Stream.of(own), LAYOUT.stream()).toList();
    }
}
