// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Output for people and for programs. Text from a message cannot move the cursor or forge a line. */
public final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern CONTROL_BUT_LINES = Pattern.compile("[" + CONTROL.pattern() + "&&[^\\n\\t]]");

    private Terminal() {}

    /** The text on one line. */
    public static String line(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** The text with its line breaks. */
    public static String lines(String text) {
        return CONTROL_BUT_LINES.matcher(text.replace("\r\n", "\n")).replaceAll("?");
    }

    /** A number with its noun. */
    public static String count(long number, String one, String several) {
        return number + " " + (number == 1 ? one : several);
    }

    /** Prints rows in aligned columns. */
    public static void table(PrintWriter out, String indent, List<List<String>> rows) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder text = new StringBuilder(indent);
            for (int i = 0; i < row.size(); i++) {
                text.append(line(row.get(i)))
                        .append(" ".repeat(widths[i] - row.get(i).length() + 2));
            }
            out.println(text.toString().stripTrailing());
        }
    }

    /** Prints a table under a title, unless it is empty. */
    public static void section(PrintWriter out, String title, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            out.println();
            out.println(title);
            table(out, "  ", rows);
        }
    }

    /** A map as the rows of a table. */
    public static List<List<String>> pairs(Map<?, ?> values) {
        return values.entrySet().stream()
                .map(entry ->
                        List.of(entry.getKey().toString(), entry.getValue().toString()))
                .toList();
    }

    /** Writes a document byte for byte, whatever its encoding. */
    public static void write(Content document) throws IOException {
        try (InputStream in = document.open()) {
            in.transferTo(System.out);
        }
        if (System.out.checkError()) {
            throw new BadInputException("the document could not be written to standard output");
        }
    }

    public static void json(PrintWriter out, Object value) throws JsonProcessingException {
        out.println(new ObjectMapper().writeValueAsString(value));
    }
}
