// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.MappingException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/**
 * A Java method or constructor as a stylesheet calls it, on either engine. An instance method takes its object first.
 * Among overloads, the one wins whose parameters suit the arguments best.
 *
 * @param overloads none if the class is known only from the first argument
 */
record JavaFunction(String name, List<Executable> overloads) {
    private static final int NO_FIT = 1000;

    /** The kinds of XPath value, each with the Java types that it can become, best first. */
    enum Kind {
        TEXT(
                String.class,
                CharSequence.class,
                Object.class,
                char.class,
                double.class,
                long.class,
                int.class,
                BigDecimal.class),
        NODES(
                NodeList.class,
                Node.class,
                String.class,
                CharSequence.class,
                Object.class,
                char.class,
                double.class,
                long.class,
                int.class,
                BigDecimal.class),
        INTEGER(
                long.class,
                int.class,
                Long.class,
                Integer.class,
                BigDecimal.class,
                double.class,
                Object.class,
                String.class),
        FRACTION(
                double.class,
                Double.class,
                float.class,
                long.class,
                int.class,
                BigDecimal.class,
                Object.class,
                String.class),
        BOOLEAN(boolean.class, Boolean.class, Object.class, String.class),
        OBJECT;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is
        private final List<Class<?>> types;

        Kind(Class<?>... types) {
            this.types = List.of(types);
        }
    }

    /**
     * An argument.
     *
     * @param object the Java object, or for nodes a {@link NodeList}
     */
    record Argument(Kind kind, String text, @Nullable Object object) {
        static Argument of(@Nullable Object object) {
            return new Argument(Kind.OBJECT, "", object);
        }

        private int distanceTo(Class<?> type) {
            if (kind != Kind.OBJECT) {
                return kind.types.contains(type) ? kind.types.indexOf(type) : NO_FIT;
            }
            if (object == null) {
                return type == String.class ? 0 : type.isPrimitive() ? NO_FIT : 1;
            }
            return !type.isInstance(object) ? NO_FIT : type == Object.class ? 2 : type == object.getClass() ? 0 : 1;
        }

        private @Nullable Object as(Class<?> type) {
            if (kind == Kind.OBJECT || type == NodeList.class) {
                return object;
            }
            if (type == Node.class) {
                return object instanceof NodeList nodes && nodes.getLength() > 0 ? nodes.item(0) : null;
            }
            Class<?> wanted = type == Object.class && kind != Kind.NODES ? kind.types.get(0) : type;
            return switch (wanted.getSimpleName()) {
                case "boolean", "Boolean" -> Boolean.valueOf(text);
                case "char" -> text.charAt(0);
                case "int", "Integer" -> whole().intValueExact();
                case "long", "Long" -> whole().longValueExact();
                case "float" -> Float.valueOf(text);
                case "double", "Double" -> Double.valueOf(text);
                case "BigDecimal" -> new BigDecimal(number());
                default -> text;
            };
        }

        private BigDecimal whole() {
            return new BigDecimal(number()).setScale(0, RoundingMode.DOWN);
        }

        /** A payload's 1E999999999 would take minutes to become a whole number. */
        private String number() {
            if (!text.strip().matches("[-+]?[0-9.]{1,400}([eE][-+]?[0-9]{1,3})?")) {
                throw new NumberFormatException("'" + text + "' is no number");
            }
            return text.strip();
        }
    }

    static List<Executable> membersOf(Class<?> type, String name) {
        if (name.equals("new")) {
            return List.of(type.getConstructors());
        }
        String camelCase = Pattern.compile("-(.)")
                .matcher(name)
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
        return Stream.concat(
                        Stream.of(type.getMethods()),
                        type.isInterface() ? Stream.of(Object.class.getMethods()) : Stream.empty())
                .filter(method -> method.getName().equals(camelCase))
                .map(Executable.class::cast)
                .toList();
    }

    @Nullable
    Object call(List<Argument> arguments) {
        Object first = arguments.isEmpty() ? null : arguments.get(0).object;
        List<Executable> candidates = overloads.isEmpty() && first != null
                ? publicTypesOf(first.getClass())
                        .flatMap(type -> membersOf(type, name).stream())
                        .toList()
                : overloads;
        try {
            Optional<Executable> best = best(candidates, arguments);
            if (best.isPresent()) {
                return invoke(best.get(), arguments);
            }
            // An instance method that is given no object runs on a new one.
            for (Executable method : overloads) {
                if (takesObject(method)
                        && method.getParameterCount() == arguments.size()
                        && !method.getDeclaringClass().getName().startsWith("java.")) {
                    List<Argument> all = new ArrayList<>(arguments);
                    all.add(
                            0,
                            Argument.of(
                                    method.getDeclaringClass().getConstructor().newInstance()));
                    best = best(overloads, all);
                    if (best.isPresent()) {
                        return invoke(best.get(), all);
                    }
                }
            }
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getTargetException();
            throw new MappingException(
                    name + " failed: "
                            + Objects.toString(
                                    thrown.getMessage(), thrown.getClass().getName()),
                    thrown);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            throw new MappingException(name + " cannot be called: " + e, e);
        }
        throw new MappingException("No " + name + " takes the arguments "
                + arguments.stream()
                        .map(argument -> argument.kind.name().toLowerCase(Locale.ROOT))
                        .toList());
    }

    /** A method can be called only through a type that is public. */
    private static Stream<Class<?>> publicTypesOf(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                ? Stream.of(type)
                : Stream.concat(Stream.of(type.getInterfaces()), Stream.<Class<?>>ofNullable(type.getSuperclass()))
                        .flatMap(JavaFunction::publicTypesOf);
    }

    private static Optional<Executable> best(List<Executable> candidates, List<Argument> arguments) {
        return candidates.stream()
                .filter(candidate -> distance(candidate, arguments) < NO_FIT)
                .min(Comparator.comparingInt((Executable candidate) -> distance(candidate, arguments))
                        .thenComparing(candidate -> Arrays.toString(candidate.getParameterTypes())));
    }

    private static @Nullable Object invoke(Executable member, List<Argument> arguments)
            throws ReflectiveOperationException {
        List<Class<?>> types = typesOf(member);
        Object[] values = IntStream.range(0, types.size())
                .mapToObj(i -> arguments.get(i).as(types.get(i)))
                .toArray();
        if (member instanceof Method method) {
            return takesObject(method)
                    ? method.invoke(values[0], Arrays.copyOfRange(values, 1, values.length))
                    : method.invoke(null, values);
        }
        return ((Constructor<?>) member).newInstance(values);
    }

    private static boolean takesObject(Executable member) {
        return member instanceof Method && !Modifier.isStatic(member.getModifiers());
    }

    private static List<Class<?>> typesOf(Executable member) {
        List<Class<?>> types = new ArrayList<>(List.of(member.getParameterTypes()));
        if (takesObject(member)) {
            types.add(0, member.getDeclaringClass());
        }
        return types;
    }

    private static int distance(Executable member, List<Argument> arguments) {
        List<Class<?>> types = typesOf(member);
        return types.size() != arguments.size()
                ? NO_FIT
                : IntStream.range(0, types.size())
                        .map(i -> arguments.get(i).distanceTo(types.get(i)))
                        .sum();
    }
}
