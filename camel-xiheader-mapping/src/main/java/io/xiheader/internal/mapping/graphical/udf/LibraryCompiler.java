// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.udf;

import io.xiheader.internal.mapping.MappingException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.jspecify.annotations.Nullable;

/** Compiles a library in memory with Eclipse's compiler, against what a class loader sees. It needs no JDK. */
final class LibraryCompiler extends ClassLoader implements INameEnvironment {
    private static final String NAME = LibrarySource.PACKAGE + "." + LibrarySource.CLASS;
    private static final int PROBLEMS_SHOWN = 3;

    private final Map<String, byte[]> classes = new HashMap<>();

    private LibraryCompiler(ClassLoader parent) {
        super(parent);
    }

    /** The message of a failure lists the first errors, with their places. */
    static Class<?> compile(LibrarySource source, ClassLoader parent) throws ClassNotFoundException {
        LibraryCompiler loader = new LibraryCompiler(parent);
        List<CompilationResult> results = new ArrayList<>();
        // PI's last release runs on Java 8.
        CompilerOptions options = new CompilerOptions(Map.of(
                CompilerOptions.OPTION_Compliance, CompilerOptions.VERSION_1_8,
                CompilerOptions.OPTION_Source, CompilerOptions.VERSION_1_8,
                CompilerOptions.OPTION_TargetPlatform, CompilerOptions.VERSION_1_8));
        new org.eclipse.jdt.internal.compiler.Compiler(
                        loader,
                        DefaultErrorHandlingPolicies.proceedWithAllProblems(),
                        options,
                        results::add,
                        new DefaultProblemFactory(Locale.ENGLISH))
                .compile(new ICompilationUnit[] {
                    new CompilationUnit(source.text().toCharArray(), LibrarySource.CLASS + ".java", null)
                });
        for (CompilationResult result : results) {
            if (result.hasErrors()) {
                throw new MappingException(Stream.of(result.getErrors())
                        .sorted(Comparator.comparingInt(CategorizedProblem::getSourceStart))
                        .limit(PROBLEMS_SHOWN)
                        .map(problem -> source.place(problem.getSourceStart()) + ": " + reason(problem))
                        .collect(Collectors.joining("; ")));
            }
            for (ClassFile file : result.getClassFiles()) {
                loader.classes.put(CharOperation.toString(file.getCompoundName()), file.getBytes());
            }
        }
        return loader.loadClass(NAME);
    }

    /** A missing class counts as a package here, which the compiler's own words would blame. */
    private static String reason(CategorizedProblem problem) {
        return problem.getID() == CategorizedProblem.CannotImportPackage
                ? "the class " + problem.getArguments()[0] + " is not on the class path"
                : problem.getMessage();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, code, 0, code.length);
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[][] name) {
        String file = classFile(name);
        try (InputStream in = getResourceAsStream(file)) {
            return in == null ? null : new NameEnvironmentAnswer(ClassFileReader.read(in, file), null);
        } catch (IOException | ClassFormatException e) {
            throw new MappingException(file + " cannot be read", e);
        }
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
        return findType(CharOperation.arrayConcat(packageName, name));
    }

    /** A class loader cannot list packages. What is no class counts as one, unless it is a capitalised simple name. */
    @Override
    public boolean isPackage(char @Nullable [][] parent, char[] name) {
        char[][] full = parent == null ? new char[][] {name} : CharOperation.arrayConcat(parent, name);
        boolean simpleName = parent == null || CharOperation.toString(parent).equals(LibrarySource.PACKAGE);
        return !(simpleName && Character.isUpperCase(name[0])) && getResource(classFile(full)) == null;
    }

    private static String classFile(char[][] name) {
        return new String(CharOperation.concatWith(name, '/')) + ".class";
    }

    @Override
    public void cleanup() {}
}
