// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.udf;

import io.xiheader.internal.mapping.graphical.model.FunctionLibrary;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Argument;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Role;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Scope;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.UserFunction;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The Java class for a library. It has only the functions and imports that the mapping reaches, so that the others'
 * jars are not needed.
 */
final class LibrarySource {
    static final String PACKAGE = "com.sap.xi.tf";
    static final String CLASS = "UserFunctions";

    private static final String THROWS = " throws StreamTransformationException {";
    private static final Pattern IMPORT = Pattern.compile("import\\s+(?:static\\s+)?[\\w.$]+\\.([\\w$]+)\\s*;");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");

    private final StringBuilder text = new StringBuilder();

    /** The parts that the author wrote, by where they start. */
    private final TreeMap<Integer, String> parts = new TreeMap<>();

    LibrarySource(FunctionLibrary library, Set<UserFunction> called) {
        Set<String> words = new HashSet<>();
        addWords(library.globals() + " " + library.init() + " " + library.cleanUp(), words);
        Set<UserFunction> reached = new LinkedHashSet<>();
        for (int before = -1; before < reached.size(); ) {
            before = reached.size();
            for (UserFunction function : library.functions()) {
                if ((called.contains(function) || words.contains(function.name())) && reached.add(function)) {
                    addWords(function.body(), words);
                }
            }
        }
        String imports =
                IMPORT.matcher(library.imports()).replaceAll(found -> words.contains(found.group(1)) ? "$0" : "");
        add(
                "package " + PACKAGE + "; import com.sap.aii.mapping.api.*; import com.sap.aii.mapping.lookup.*;"
                        + " import com.sap.aii.mappingtool.tf7.rt.*; import java.io.*; import java.lang.reflect.*;"
                        + " import java.util.*;",
                "the imports",
                imports);
        add("public class " + CLASS + " {", "the attributes and methods", library.globals());
        add("public void init(GlobalContainer container)" + THROWS, "init", library.init());
        add("} public void cleanUp(GlobalContainer container)" + THROWS, "cleanUp", library.cleanUp());
        reached.forEach(function -> add("} public " + signature(function) + THROWS, function.name(), function.body()));
        text.append("}}");
    }

    private static void addWords(String code, Set<String> words) {
        WORD.matcher(code).results().forEach(word -> words.add(word.group()));
    }

    private static String signature(UserFunction function) {
        StringBuilder signature = new StringBuilder(function.scope() == Scope.VALUE ? "String " : "void ");
        signature.append(function.name()).append('(');
        for (Argument argument : function.arguments()) {
            boolean array = function.scope() != Scope.VALUE && argument.role() == Role.INPUT;
            signature
                    .append(argument.type())
                    .append(array ? "[] " : " ")
                    .append(argument.name())
                    .append(", ");
        }
        return signature + "Container container)";
    }

    private void add(String opening, String name, String code) {
        parts.put(text.length(), name);
        text.append(opening).append(code).append('\n');
    }

    String text() {
        return text.toString();
    }

    /** A place in the text, as the author knows it. */
    String place(int offset) {
        int end = Math.max(0, Math.min(offset, text.length()));
        Map.Entry<Integer, String> part = Objects.requireNonNull(parts.floorEntry(end));
        long line = 1
                + text.substring(part.getKey(), end)
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
        return part.getValue() + ", line " + line;
    }
}
