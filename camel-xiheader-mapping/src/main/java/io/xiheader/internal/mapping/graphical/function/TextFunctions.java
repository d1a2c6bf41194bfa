// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import java.util.Locale;
import java.util.function.Function;

/** The functions on text. Positions count from 0. */
final class TextFunctions {
    private TextFunctions() {}

    static void addTo(FunctionTable table) {
        table.configured("concat", 2, settings -> {
            String delimiter = settings.text("delimeter"); // as SAP spells it
            return in -> in[0] + delimiter + in[1];
        });
        table.configured("substring", 1, TextFunctions::substring);
        table.plain("stringEquals equalsS", 2, in -> in[0].equals(in[1]));
        table.plain("compare", 2, in -> in[0].compareTo(in[1]));
        table.plain("length", 1, in -> in[0].length());
        table.plain("trim", 1, in -> in[0].trim());
        table.plain("toUpperCase", 1, in -> in[0].toUpperCase(Locale.ROOT));
        table.plain("toLowerCase", 1, in -> in[0].toLowerCase(Locale.ROOT));
        table.plain("replaceString", 3, in -> in[1].isEmpty() ? in[0] : in[0].replace(in[1], in[2]));
        table.plain("indexOf2", 2, in -> in[0].indexOf(in[1]));
        table.plain("indexOf3", 3, in -> in[0].indexOf(in[1], position(in[2])));
        table.plain("lastIndexOf2", 2, in -> in[0].lastIndexOf(in[1]));
        table.plain("lastIndexOf3", 3, in -> in[0].lastIndexOf(in[1], position(in[2])));
        table.plain("startWith2 startsWith2", 2, in -> in[0].startsWith(in[1]));
        table.plain("startWith3 startsWith3", 3, in -> in[0].startsWith(in[1], position(in[2])));
        table.plain("endWith endsWith", 2, in -> in[0].endsWith(in[1]));
    }

    private static Function<String[], String> substring(FunctionSettings settings) {
        int start = settings.number("start", 0);
        int count = settings.number("count", 0);
        if (start < 0 || count < 0) {
            throw new QueueFailure("its start and count must not be negative");
        }
        long needed = (long) start + count;
        return in -> {
            int length = in[0].length();
            if (length < needed) {
                String what = Entries.shown(in[0]) + " has fewer than " + needed + " characters";
                if (!settings.run().reads(OpenCase.SHORT_TEXT, "cut", what)) {
                    throw new QueueFailure(what);
                }
            }
            return in[0].substring(Math.min(start, length), count == 0 ? length : (int) Math.min(needed, length));
        };
    }

    private static int position(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw new QueueFailure(Entries.shown(text) + " is no position", e);
        }
    }
}
