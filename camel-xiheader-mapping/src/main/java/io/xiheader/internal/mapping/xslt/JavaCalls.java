// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;

/** The Java methods and constructors that a stylesheet calls, in any of the spellings that PI's engines took. */
final class JavaCalls {
    static final String XSLTC = "http://xml.apache.org/xalan/xsltc";

    private final Map<QName, JavaFunction> functions = new HashMap<>();

    private JavaCalls() {}

    /** Finds them all now: a class that is missing would otherwise fail each message. */
    static JavaCalls of(Stylesheet stylesheet) {
        JavaCalls calls = new JavaCalls();
        Set<String> missing = new TreeSet<>();
        for (QName call : stylesheet.calls()) {
            Optional<String> scope = Stylesheet.javaScopeOf(call.getNamespaceURI());
            if (scope.isEmpty()) {
                continue;
            }
            String full = (scope.get().isEmpty() ? "" : scope.get() + ".") + call.getLocalPart();
            int dot = full.lastIndexOf('.');
            if (dot < 0) {
                calls.onFirstArgument(call);
                continue;
            }
            String lack;
            try {
                Class<?> type = Class.forName(
                        full.substring(0, dot), false, stylesheet.resource().classLoader());
                List<Executable> found = JavaFunction.membersOf(type, full.substring(dot + 1));
                if (!found.isEmpty()) {
                    calls.functions.put(
                            call, new JavaFunction(full.substring(type.getName().lastIndexOf('.') + 1), found));
                    continue;
                }
                lack = "the method " + full;
            } catch (ClassNotFoundException | LinkageError e) {
                if (!call.getLocalPart().contains(".")
                        && scope.get().equals(scope.get().toLowerCase(Locale.ROOT))) {
                    calls.onFirstArgument(call); // the namespace is a package
                    continue;
                }
                lack = "the class " + (e instanceof NoClassDefFoundError ? e.getMessage() : full.substring(0, dot));
            }
            missing.add(lack);
        }
        if (!missing.isEmpty()) {
            throw new MappingException(
                    "It calls what no jar on the class path or in --lib has: " + String.join(", ", missing));
        }
        return calls;
    }

    static Set<String> namespacesOf(Stylesheet stylesheet) {
        return stylesheet.calls().stream()
                .map(QName::getNamespaceURI)
                .filter(namespace -> Stylesheet.javaScopeOf(namespace).isPresent())
                .collect(Collectors.toSet());
    }

    Map<QName, JavaFunction> functions() {
        return functions;
    }

    private void onFirstArgument(QName call) {
        functions.put(call, new JavaFunction(call.getLocalPart(), List.of()));
    }
}
