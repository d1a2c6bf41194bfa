// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.program;

import com.sap.aii.mapping.api.AbstractTransformation;
import com.sap.aii.mapping.api.StreamTransformation;
import com.sap.aii.mapping.api.StreamTransformationException;
import com.sap.aii.mapping.api.UndefinedParameterException;
import io.xiheader.content.Content;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.sap.SapInput;
import io.xiheader.internal.mapping.sap.SapOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** A class that was compiled against SAP's mapping API. As in PI, each message gets a new instance. */
public final class JavaMapping implements Mapping {
    private final Constructor<?> constructor;
    private final ClassLoader loader;

    private JavaMapping(Constructor<?> constructor, ClassLoader loader) {
        this.constructor = constructor;
        this.loader = loader;
    }

    public static JavaMapping load(MappingResource resource) {
        // PI shows a program as a path.
        String name = resource.uri()
                .getSchemeSpecificPart()
                .replaceFirst("\\.class$", "")
                .replace('/', '.');
        try {
            Class<?> type = Class.forName(name, false, resource.classLoader());
            if (!AbstractTransformation.class.isAssignableFrom(type)
                    && !StreamTransformation.class.isAssignableFrom(type)) {
                throw new MappingException("It is neither an AbstractTransformation nor a StreamTransformation");
            }
            if (Modifier.isAbstract(type.getModifiers())) {
                throw new MappingException("It is abstract");
            }
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return new JavaMapping(constructor, resource.classLoader());
        } catch (ClassNotFoundException e) {
            throw new MappingException(
                    "There is no such class. Put its jar on the class path, or into the folder of --lib", e);
        } catch (NoSuchMethodException e) {
            throw new MappingException("It has no constructor without arguments", e);
        } catch (LinkageError e) {
            throw new MappingException(reason(e), e);
        }
    }

    @Override
    public boolean readsXml() {
        return false;
    }

    @Override
    @SuppressWarnings("try")
    public void map(Content input, OutputStream output, MappingRun run) throws IOException {
        OutputStream out = CloseShieldOutputStream.wrap(output);
        try (InputStream in = input.open();
                ContextLoader unused = new ContextLoader(loader)) {
            SapInput sap = new SapInput(run, in);
            run.contentType(run.contentType().split(";", 2)[0]); // the input's charset need not be the result's
            try {
                Object instance = constructor.newInstance();
                if (instance instanceof AbstractTransformation mapping) {
                    mapping.setTrace(sap.trace());
                    mapping.transform(sap, new SapOutput(run, out));
                } else {
                    Map<String, Object> values = new HashMap<>(sap.constants());
                    values.putAll(run.parameters());
                    ((StreamTransformation) instance).setParameter(values);
                    ((StreamTransformation) instance).execute(in, out);
                }
            } catch (InvocationTargetException e) {
                throw new MappingException(reason(e.getTargetException()), e.getTargetException());
            } catch (Exception | LinkageError | AssertionError e) {
                throw new MappingException(reason(e), e);
            }
        }
    }

    /** Only what a mapping throws on purpose is quoted. Other texts may hold paths, and stay in the cause. */
    private static String reason(Throwable failure) {
        if (failure instanceof NoClassDefFoundError) {
            return "It needs the class " + String.valueOf(failure.getMessage()).replace('/', '.')
                    + ", which no jar has";
        }
        boolean deliberate = failure instanceof StreamTransformationException
                || failure instanceof UndefinedParameterException
                || failure instanceof MappingException;
        if (deliberate && failure.getMessage() != null) {
            return failure.getMessage();
        }
        return "It threw " + failure.getClass().getName()
                + Arrays.stream(failure.getStackTrace())
                        .filter(frame -> frame.getModuleName() == null)
                        .findFirst()
                        .map(frame -> " at " + frame.getClassName() + "." + frame.getMethodName() + ", line "
                                + frame.getLineNumber())
                        .orElse("");
    }

    @Override
    public String describe() {
        Class<?> type = constructor.getDeclaringClass();
        return "Java mapping " + type.getName() + ", "
                + (AbstractTransformation.class.isAssignableFrom(type)
                        ? "an AbstractTransformation"
                        : "a StreamTransformation");
    }
}
