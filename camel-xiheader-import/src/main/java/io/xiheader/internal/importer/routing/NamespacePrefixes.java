// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.routing;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One table of namespace prefixes for the whole file. Each configuration has its own, and most call theirs p1. */
final class NamespacePrefixes {
    private static final int LONGEST_WORD = 10;
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\"[^\"]*\"|([\\p{L}_][\\p{L}\\p{N}_.-]*+)(:(?!:))?");
    private static final Pattern LAST_WORD = Pattern.compile("([A-Za-z][A-Za-z0-9]*)[^A-Za-z]*$");

    private final Map<String, String> byUri = new HashMap<>();
    private final Map<String, String> byPrefix = new TreeMap<>();
    private final Map<String, Integer> lastNumber = new HashMap<>();

    /** The XPath with the file's prefixes in place of its own. */
    String rewrite(String xpath, Map<String, String> own) {
        return TOKEN.matcher(xpath).replaceAll(token -> {
            String uri = token.group(2) == null || token.group(1).equals("xml") ? null : own.get(token.group(1));
            return Matcher.quoteReplacement(
                    uri == null ? token.group() : uri.isEmpty() ? "" : prefixFor(uri, token.group(1)) + ":");
        });
    }

    Map<String, String> table() {
        return byPrefix;
    }

    /** A namespace keeps its prefix if that is free, and is otherwise named after its last word. */
    private String prefixFor(String uri, String wanted) {
        return byUri.computeIfAbsent(uri, absent -> {
            Matcher word = LAST_WORD.matcher(uri);
            String last = word.find() ? word.group(1).toLowerCase(Locale.ROOT) : "ns";
            String base = last.length() > LONGEST_WORD ? last.substring(0, 3) : last;
            String prefix = isFree(wanted) ? wanted : base;
            while (!isFree(prefix)) {
                prefix = base + "-" + (lastNumber.merge(base, 1, Integer::sum) + 1);
            }
            byPrefix.put(prefix, uri);
            return prefix;
        });
    }

    private boolean isFree(String prefix) {
        return !byPrefix.containsKey(prefix) && prefix.matches("(?!xml(ns)?$)[A-Za-z_][\\w.-]*");
    }
}
