// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import io.xiheader.internal.text.Printable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The adapter's command line, such as {@code -P 3 -D 10 -E 60 -CID x -EQ q -S s -R a,b -HDR}.
 *
 * @param includesHeader whether {@code -HDR} is given
 */
public record AdapterCommand(HdrValues values, boolean includesHeader) {
    private static final String COMMANDS = "-P, -D, -E, -CID, -EQ, -S, -R or -HDR";
    private static final Pattern WORD = Pattern.compile("\\G\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s\"]++))(?=\\s|$)");
    private static final Pattern COMMAND = Pattern.compile("-[A-Za-z]\\S*");
    private static final Pattern CONNECTION = Pattern.compile("(?i)-(Q|C|US|PW|LSN|QTY|T[E+]*)");

    /**
     * Reads commands in any order and letter case. A value with blanks stands in double quotes, and a quote in it is
     * doubled.
     *
     * @throws HdrFormatException on an unknown or repeated command, or a bad value
     */
    public static AdapterCommand parse(String line) {
        Deque<Word> words =
                words(line.strip().replaceFirst("(?s)^'(.*)'$", "$1").strip());
        Set<HdrElement> given = EnumSet.noneOf(HdrElement.class);
        HdrValues values = HdrValues.EMPTY;
        boolean includesHeader = false;
        while (!words.isEmpty()) {
            String command = words.remove().text();
            if (command.equalsIgnoreCase("-HDR")) {
                includesHeader = true;
                continue;
            }
            HdrElement element = HdrElement.byCommand(command).orElseThrow(() -> unknown(command));
            if (!given.add(element)) {
                throw new HdrFormatException("The adapter command " + command + " is given twice");
            }
            if (!valueFollows(words)) {
                throw new HdrFormatException("The adapter command " + command + " needs a value: the " + element);
            }
            StringBuilder value = new StringBuilder(words.remove().text());
            while (element == HdrElement.RECIPIENTS && valueFollows(words) && continuesList(value, words.element())) {
                value.append(words.remove().text());
            }
            values = values.with(element, value.toString());
        }
        return new AdapterCommand(values, includesHeader);
    }

    private static boolean valueFollows(Deque<Word> words) {
        return !words.isEmpty()
                && (words.element().quoted()
                        || !COMMAND.matcher(words.element().text()).matches());
    }

    private static boolean continuesList(StringBuilder list, Word next) {
        return list.toString().endsWith(",") || next.text().startsWith(",");
    }

    private static Deque<Word> words(String line) {
        Deque<Word> words = new ArrayDeque<>();
        Matcher word = WORD.matcher(line);
        int end = 0;
        while (word.find()) {
            boolean quoted = word.group(1) != null;
            words.add(new Word(quoted ? word.group(1).replace("\"\"", "\"") : word.group(2), quoted));
            end = word.end();
        }
        if (end < line.length()) {
            throw new HdrFormatException("The adapter's command line has a stray quote after character " + end
                    + "; put a value in double quotes, and double the quotes inside it");
        }
        return words;
    }

    private static HdrFormatException unknown(String command) {
        return new HdrFormatException(
                CONNECTION.matcher(command).matches()
                        ? "The adapter command " + command + " sets up the connection, which is the endpoint's job"
                                + " here; keep only " + COMMANDS
                        : "The adapter's command line has '" + Printable.shown(command) + "'; expected " + COMMANDS
                                + ", with a blank before its value");
    }

    private record Word(String text, boolean quoted) {}
}
