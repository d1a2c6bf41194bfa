// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.udf;

import com.sap.aii.mappingtool.tf7.rt.GlobalContainer;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.model.Brick;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Role;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.Scope;
import io.xiheader.internal.mapping.graphical.model.FunctionLibrary.UserFunction;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import io.xiheader.internal.mapping.graphical.queue.BatchCursor;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueuePlan;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import io.xiheader.internal.mapping.graphical.queue.ValueCursor;
import io.xiheader.internal.mapping.graphical.queue.ValueOperation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A library's class. Each run has its own instance, so the library's fields last for one message. */
public final class CompiledLibrary {
    private final String title;
    private final FunctionLibrary library;
    private final Constructor<?> constructor;
    private final Method init;
    private final Method cleanUp;
    private final Map<UserFunction, Method> methods = new HashMap<>();

    /**
     * Compiles the functions that bricks call, and those that these call.
     *
     * @param title names the library in messages
     */
    public CompiledLibrary(String title, FunctionLibrary library, Set<UserFunction> called, ClassLoader loader) {
        this.title = title;
        this.library = library;
        try {
            Class<?> type = LibraryCompiler.compile(new LibrarySource(library, called), loader);
            constructor = type.getConstructor();
            init = type.getMethod("init", GlobalContainer.class);
            cleanUp = type.getMethod("cleanUp", GlobalContainer.class);
            for (UserFunction function : called) {
                methods.put(function, type.getMethod(function.name(), UserCall.parameterTypes(function)));
            }
        } catch (ReflectiveOperationException | LinkageError | MappingException e) {
            String archives = library.archives().stream().map(ObjectLink::name).collect(Collectors.joining(", "));
            throw new MappingException(
                    title + ", which cannot be compiled: " + e.getMessage()
                            + (archives.isEmpty() ? "" : ". It needs the jars of " + archives),
                    e);
        }
    }

    public FunctionLibrary library() {
        return library;
    }

    /** One plan for each of the function's results. */
    public List<QueuePlan> plans(UserFunction function, Brick.Call brick, List<QueuePlan> inputs) {
        Method method = Objects.requireNonNull(methods.get(function));
        Function<QueueRun, UserCall> call = run -> new UserCall(function, method, instance(run), brick, run);
        if (function.scope() == Scope.VALUE) {
            return List.of(ValueCursor.plan(
                    function.name(),
                    inputs,
                    ValueCursor.ALL_PINS,
                    false,
                    run -> ValueOperation.strict(inputs.size(), call.apply(run)::withValues)));
        }
        return BatchCursor.plans(
                new BatchCursor.Signature(
                        function.name(), function.scope() == Scope.QUEUE, function.count(Role.RESULT), false),
                inputs,
                run -> call.apply(run)::withLists);
    }

    public void init(QueueRun run) {
        call(init, run);
    }

    public void cleanUp(QueueRun run) {
        call(cleanUp, run);
    }

    private void call(Method method, QueueRun run) {
        try {
            UserCall.invoke(method, instance(run), RunContainer.global(run));
        } catch (QueueFailure failure) {
            throw new MappingException(method.getName() + " of " + title + " failed: " + failure.getMessage(), failure);
        }
    }

    private Object instance(QueueRun run) {
        return run.shared(this, Object.class, () -> {
            try {
                return constructor.newInstance();
            } catch (ReflectiveOperationException | LinkageError e) {
                throw new QueueFailure(
                        "its attributes cannot be set up: " + Objects.requireNonNullElse(e.getCause(), e), e);
            }
        });
    }
}
