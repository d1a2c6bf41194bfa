// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.conversion;

import io.xiheader.internal.conversion.ConversionCheck;
import io.xiheader.internal.text.Printable;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.Conversion.RecordType;
import io.xiheader.routing.ConversionOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a conversion of a file channel's settings. It spells out PI's defaults wherever ours are stricter. */
public final class ConversionTranslator {
    private static final Pattern TOKEN = Pattern.compile("'(nl|0x[0-9a-fA-F]{2}|0)'");

    /**
     * What a channel's settings gave.
     *
     * @param conversion empty if they make none that can run
     * @param todos why that is so, and the parameters that were not carried over
     */
    public record Result(Optional<Conversion> conversion, List<String> todos) {}

    private final Function<String, String> attributes;

    /** The rows that have not been used yet. */
    private final Map<String, String> rows = new LinkedHashMap<>();

    private Conversion conversion = Conversion.EMPTY;

    private ConversionTranslator(Function<String, String> attributes) {
        this.attributes = attributes;
    }

    /**
     * Translates one channel.
     *
     * @param attributes gives the channel's attribute of a name; empty if it is absent
     * @param rows the names and values of the table {@code file.conversionParameters}
     */
    public static Result translate(
            boolean sender, Function<String, String> attributes, List<Map.Entry<String, String>> rows) {
        ConversionTranslator translator = new ConversionTranslator(attributes);
        List<String> todos = new ArrayList<>();
        for (Map.Entry<String, String> row : rows) {
            String earlier = row.getValue().isEmpty()
                    ? null
                    : translator.rows.put(row.getKey().strip(), row.getValue());
            if (earlier != null && !earlier.equals(row.getValue())) {
                todos.add("the content conversion has two values for " + Printable.shown(row.getKey())
                        + "; the last is used");
            }
        }
        try {
            translator.translate(sender);
        } catch (IllegalArgumentException e) {
            return new Result(
                    Optional.empty(), List.of("the content conversion cannot be carried over: " + e.getMessage()));
        }
        translator
                .rows
                .keySet()
                .forEach(name -> todos.add(
                        "the content conversion's parameter " + Printable.shown(name) + " is not carried over"));
        Conversion made = translator.conversion;
        List<String> problems = sender ? ConversionCheck.forReading(made) : ConversionCheck.forWriting(made);
        problems.forEach(problem -> todos.add("the content conversion " + problem));
        return new Result(problems.isEmpty() ? Optional.of(made) : Optional.empty(), List.copyOf(todos));
    }

    private void translate(boolean sender) {
        // The encoding stays behind in the channel when its file type is switched to binary.
        set(ConversionOption.ENCODING, attribute("file.type").equals("txt") ? attribute("file.encoding") : "");
        String structure = attribute(sender ? "xml.recordsetStructure" : "file.recordsetStructure");
        List<String> items = List.of(structure.split("\\s*+,\\s*+"));
        if (structure.isEmpty() || (sender && items.size() % 2 != 0)) {
            throw new IllegalArgumentException("its recordset structure is '" + Printable.shown(structure) + "'");
        }
        if (sender) {
            reading(items);
        } else {
            items.forEach(name -> writing(name, items.size() == 1));
        }
    }

    private void reading(List<String> structure) {
        set(ConversionOption.DOCUMENT, attribute("xml.documentName"));
        set(ConversionOption.NAMESPACE, attribute("xml.documentNamespace"));
        if (!take("ignoreRecordsetName").strip().equalsIgnoreCase("true")) {
            set(
                    ConversionOption.RECORDSET,
                    attribute("xml.recordsetName").isEmpty() ? "Recordset" : attribute("xml.recordsetName"));
            set(ConversionOption.RECORDSET_NAMESPACE, attribute("xml.recordsetNamespace"));
        }
        set(
                ConversionOption.RECORDSETS_PER_MESSAGE,
                attribute("xml.recordsetsPerMessage").replaceFirst("^[*0]$", ""));
        set(ConversionOption.SKIP_LINES, attribute("xml.documentSkipFirstRows").replaceFirst("^0$", ""));
        set(
                ConversionOption.ORDER,
                chosen(
                        "xml.recordsetStructureOrder",
                        attribute("xml.recordsetStructureOrder"),
                        Map.of("asc", "", "var", "variable")));
        // A key field's name may stay behind, too.
        boolean hasKeys = rows.keySet().stream().anyMatch(name -> name.endsWith(".keyFieldValue"))
                && !attribute("xml.keyfieldName").isEmpty();
        if (hasKeys) {
            set(ConversionOption.KEY_FIELD, attribute("xml.keyfieldName"));
            set(
                    ConversionOption.KEY_TYPE,
                    chosen(
                            "xml.keyfieldType",
                            attribute("xml.keyfieldType"),
                            Map.of("strs", "", "stri", "ignoreCase", "integer", "number", "float", "number")));
        }
        for (int i = 0; i < structure.size(); i += 2) {
            Draft record = new Draft(structure.get(i));
            record.put(ConversionOption.OCCURS, structure.get(i + 1));
            record.copy("keyFieldValue", ConversionOption.KEY, key -> hasKeys ? key : "");
            record.copy("fieldNames", ConversionOption.FIELDS, String::strip);
            record.choose("keyFieldInStructure", ConversionOption.KEEP_KEY, Map.of("add", "", "ignore", "false"));
            record.choose("fieldContentFormatting", ConversionOption.TRIM, Map.of("trim", "", "nothing", "false"));
            record.choose("enclosureConversion", ConversionOption.KEEP_ENCLOSURES, Map.of("yes", "", "no", "true"));
            lastFields(record);
            conversion = conversion.with(record.finished());
        }
    }

    /** With neither parameter, PI is lenient about short separated lines and long fixed ones. Either one turns that round. */
    private void lastFields(Draft record) {
        boolean fixed = record.isFixed();
        boolean optional = record.take("lastFieldsOptional").strip().equalsIgnoreCase("yes");
        String missing = record.take("missingLastFields").strip().toLowerCase(Locale.ROOT);
        String additional = record.take("additionalLastFields").strip().toLowerCase(Locale.ROOT);
        if (additional.isEmpty()) {
            additional = fixed == missing.isEmpty() ? "ignore" : "error";
        }
        if (missing.isEmpty()) {
            missing = fixed && !optional ? "error" : "ignore";
        }
        record.put(ConversionOption.MISSING_FIELDS, missing.equals("error") ? "" : missing);
        record.put(ConversionOption.ADDITIONAL_FIELDS, additional.equals("error") ? "" : additional);
    }

    private void writing(String name, boolean alone) {
        Draft record = new Draft(name);
        record.take("fieldNames"); // PI writes the elements as they come
        record.choose(
                "fixedLengthTooShortHandling",
                ConversionOption.TOO_LONG,
                Map.of("error", "", "cut", "cut", "ignore", "ignore"));
        String header = record.take("addHeaderLine").strip();
        String text = record.take("headerLine");
        if (!header.matches("[0-4]?")) {
            throw new IllegalArgumentException(name + ".addHeaderLine is '" + Printable.shown(header) + "'");
        }
        // PI has a header line only for a single type of record.
        if (alone) {
            set(ConversionOption.HEADER_LINE, header.matches("[12]") ? "true" : "");
            set(ConversionOption.HEADER_TEXT, header.matches("[34]") ? decoded(text) : "");
            set(ConversionOption.BLANK_LINE_AFTER_HEADER, header.matches("[24]") ? "true" : "");
        }
        conversion = conversion.with(record.finished());
    }

    /** One type of record, with the parameters that both directions share. */
    private final class Draft {
        private final String name;
        private final Map<String, String> options = new HashMap<>();

        Draft(String name) {
            this.name = name;
            copy("fieldSeparator", ConversionOption.SEPARATOR, ConversionTranslator::decoded);
            copy("fieldFixedLengths", ConversionOption.LENGTHS, String::strip);
            choose("fieldFixedLengthType", ConversionOption.LENGTH_UNIT, Map.of("char", "", "byte", "bytes"));
            copy("beginSeparator", ConversionOption.BEGIN, ConversionTranslator::decoded);
            String end = take("endSeparator");
            if (!end.isEmpty() && !decoded(end).equals("\n")) {
                options.put(ConversionOption.END.key(), decoded(end));
            }
            if (!isFixed()) {
                options.put(ConversionOption.ENCLOSURE.key(), decoded(take("enclosureSign")));
                copy("enclosureSignEnd", ConversionOption.ENCLOSURE_END, ConversionTranslator::decoded);
                copy("enclosureSignEscape", ConversionOption.ENCLOSURE_ESCAPE, ConversionTranslator::decoded);
                copy("enclosureSignEndEscape", ConversionOption.ENCLOSURE_END_ESCAPE, ConversionTranslator::decoded);
            }
        }

        boolean isFixed() {
            return options.containsKey(ConversionOption.LENGTHS.key());
        }

        String take(String parameter) {
            return ConversionTranslator.this.take(name + "." + parameter);
        }

        void put(ConversionOption<?> option, String value) {
            if (!value.isEmpty()) {
                options.put(option.key(), value);
            }
        }

        void copy(String parameter, ConversionOption<?> option, UnaryOperator<String> spelling) {
            put(option, spelling.apply(take(parameter)));
        }

        void choose(String parameter, ConversionOption<?> option, Map<String, String> values) {
            put(option, chosen(name + "." + parameter, take(parameter), values));
        }

        RecordType finished() {
            return new RecordType(name, options);
        }
    }

    private String attribute(String name) {
        return attributes.apply(name).strip();
    }

    private String take(String name) {
        return Optional.ofNullable(rows.remove(name)).orElse("");
    }

    private void set(ConversionOption<?> option, String value) {
        if (!value.isEmpty()) {
            conversion = conversion.with(option, value);
        }
    }

    private static String chosen(String name, String text, Map<String, String> values) {
        String ours = text.isBlank() ? "" : values.get(text.strip().toLowerCase(Locale.ROOT));
        if (ours == null) {
            throw new IllegalArgumentException(name + " is '" + Printable.shown(text) + "'");
        }
        return ours;
    }

    /** PI writes a line break as 'nl', any character as '0x09', and nothing as '0', quotes included. */
    private static String decoded(String text) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group(1)) {
                            case "nl" -> "\n";
                            case "0" -> "";
                            default ->
                                Character.toString(
                                        Integer.parseInt(token.group(1).substring(2), 16));
                        }));
    }
}
