// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.udf;

import com.sap.aii.mapping.lookup.Channel;
import com.sap.aii.mappingtool.tf7.rt.Container;
import com.sap.aii.mappingtool.tf7.rt.ResultList;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Argument;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Role;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Scope;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.UserFunction;
import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.text.Printable;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls a user function for one brick in one run, and converts what goes in and what comes out. */
final class UserCall {
    private static final Map<String, Class<?>> TYPES = Map.of(
            "String",
            String.class,
            "int",
            int.class,
            "float",
            float.class,
            "Channel",
            Channel.class,
            "ResultList",
            ResultList.class);

    private final List<Argument> signature;
    private final Method method;
    private final Object library;
    private final QueueRun run;
    private final Object[] arguments;

    UserCall(UserFunction function, Method method, Object library, Brick.Call brick, QueueRun run) {
        this.signature = function.arguments();
        this.method = method;
        this.library = library;
        this.run = run;
        this.arguments = new Object[signature.size() + 1];
        RunContainer container = RunContainer.of(function, run);
        arguments[signature.size()] = container;
        for (int i = 0; i < signature.size(); i++) {
            Argument argument = signature.get(i);
            if (argument.role() == Role.PARAMETER) {
                Brick.Binding binding =
                        brick.bindings().getOrDefault(argument.name(), new Brick.Binding("", "", Map.of()));
                boolean fixed = binding.parameter().isEmpty();
                arguments[i] = argument.type().equals("Channel")
                        ? container.getInputParameters().getChannel(fixed ? binding.text() : binding.parameter())
                        : convert(fixed ? binding.text() : run.parameter(binding.parameter()), argument);
            }
        }
    }

    static Class<?>[] parameterTypes(UserFunction function) {
        List<Class<?>> types = new ArrayList<>();
        for (Argument argument : function.arguments()) {
            Class<?> type = type(argument);
            types.add(argument.role() == Role.INPUT && function.scope() != Scope.VALUE ? type.arrayType() : type);
        }
        types.add(Container.class);
        return types.toArray(Class<?>[]::new);
    }

    private static Class<?> type(Argument argument) {
        Class<?> type = TYPES.get(argument.type());
        if (type == null) {
            throw new MappingException("the argument " + argument.name() + " has the unknown type " + argument.type());
        }
        return type;
    }

    String withValues(String[] values) {
        int pin = 0;
        for (int i = 0; i < signature.size(); i++) {
            if (signature.get(i).role() == Role.INPUT) {
                arguments[i] = convert(values[pin++], signature.get(i));
            }
        }
        return entry(invoke(method, library, arguments));
    }

    List<List<String>> withLists(List<List<String>> inputs) {
        List<Results> results = new ArrayList<>();
        int pin = 0;
        for (int i = 0; i < signature.size(); i++) {
            Argument argument = signature.get(i);
            if (argument.role() == Role.INPUT) {
                List<String> values = inputs.get(pin++);
                arguments[i] = Array.newInstance(type(argument), values.size());
                for (int at = 0; at < values.size(); at++) {
                    Array.set(arguments[i], at, convert(values.get(at), argument));
                }
            } else if (argument.role() == Role.RESULT) {
                Results list = new Results();
                results.add(list);
                arguments[i] = list;
            }
        }
        invoke(method, library, arguments);
        return results.stream()
                .map(list -> list.values.stream().map(this::entry).toList())
                .toList();
    }

    private String entry(@Nullable Object result) {
        if (result == null) {
            return run.reads(OpenCase.NULL_RESULT, "empty", "it gave null") ? "" : Entries.SUPPRESS;
        }
        return result.toString();
    }

    private static Object convert(String value, Argument argument) {
        try {
            return switch (argument.type()) {
                case "int" -> Integer.valueOf(value.strip());
                case "float" -> Float.valueOf(value.strip());
                default -> value;
            };
        } catch (NumberFormatException e) {
            throw new QueueFailure(
                    "its argument " + argument.name() + " is " + Entries.shown(value) + ", which is no "
                            + argument.type(),
                    e);
        }
    }

    static @Nullable Object invoke(Method method, Object library, Object... arguments) {
        try {
            return method.invoke(library, arguments);
        } catch (ReflectiveOperationException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            if (thrown instanceof OutOfMemoryError error) {
                throw error;
            }
            throw new QueueFailure("it threw " + Printable.shown(thrown.toString(), 1000), thrown);
        }
    }

    private static final class Results implements ResultList {
        private final List<@Nullable String> values = new ArrayList<>();

        @Override
        public void addValue(@Nullable Object value) {
            values.add(value == null ? null : value.toString());
        }

        @Override
        public void addSuppress() {
            values.add(SUPPRESS);
        }

        @Override
        public void addContextChange() {
            values.add(CC);
        }

        @Override
        public void clear() {
            values.clear();
        }
    }
}
