// SPDX-License-Identifier: Apache-2.0
package io.xiheader;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.xiheader.header.XiHeader;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The component's classes are checked as they were compiled, and the other modules by their sources. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .importUrl(XiHeader.class.getProtectionDomain().getCodeSource().getLocation());

    private static final String[] GLUE = Stream.concat(
                    Stream.of("component", "dsl", "proxy", "test"),
                    Stream.of(
                                    "alert arrival engine http intake jms message monitoring proxy remote routes source steps support"
                                            .split(" ", -1))
                            .map(name -> "internal." + name))
            .map(name -> "io.xiheader." + name + "..")
            .toArray(String[]::new);

    @Test
    void packagesFormNoCycleAtAnyDepth() {
        slices().matching("io.xiheader.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void packagesOfTheOtherModulesFormNoneEither() throws IOException {
        Pattern imports = Pattern.compile("(?m)^import (?:static )?(io\\.xiheader[a-z0-9.]*)\\.[A-Z]");
        Map<String, Set<String>> uses = new TreeMap<>();
        for (Path file : sources("main")) {
            if (!file.startsWith("../camel-xiheader")) {
                imports.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> uses.computeIfAbsent(packageOf(file), name -> new TreeSet<>())
                                .add(found.group(1)));
            }
        }
        uses.forEach((name, used) -> used.remove(name));
        // What uses none of the rest is taken away until only cycles are left.
        while (uses.values().removeIf(used -> used.stream().noneMatch(uses::containsKey))) {}

        assertThat(uses).isEmpty();
    }

    @Test
    void onlyTheGlueKnowsCamel() {
        noClasses()
                .that()
                .resideOutsideOfPackages(GLUE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(Stream.concat(Stream.of(GLUE), Stream.of("org.apache.camel.."))
                        .toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void sqlLivesInTheStoreAlone() throws IOException {
        Pattern sql = Pattern.compile("\"\\s*(SELECT|INSERT INTO|DELETE FROM|UPDATE xi_|PRAGMA|VACUUM)\\b");
        for (Path file : sources("main")) {
            if (!packageOf(file).matches(".*\\.(queue\\.store|benchmarks)\\b.*")) {
                assertThat(sql.matcher(Files.readString(file)).find())
                        .as("SQL in %s", file)
                        .isFalse();
            }
        }
    }

    @Test
    void publicTypesOutsideInternalAreThoseThatTheManualSupports() throws IOException {
        Pattern row = Pattern.compile("(?m)^\\| `(io\\.xiheader[a-z.]*)` \\|(.*)");
        Pattern name = Pattern.compile("`([A-Z]\\w*)`");
        List<String> supported = row.matcher(Files.readString(Path.of("../docs/java.md")))
                .results()
                .filter(found -> PRODUCT.containPackage(found.group(1)))
                .flatMap(found ->
                        name.matcher(found.group(2)).results().map(type -> found.group(1) + "." + type.group(1)))
                .toList();

        assertThat(supportedTypes().filter(JavaClass::isTopLevelClass).map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(supported);
    }

    @Test
    void supportedTypesShowNoInternalOnes() {
        assertThat(supportedTypes()
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC)
                                || member.getModifiers().contains(JavaModifier.PROTECTED))
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                        .map(JavaMember::getFullName))
                .isEmpty();
    }

    @Test
    void noPackageHasMoreThan25Files() throws IOException {
        Map<Path, Long> sizes = Stream.concat(sources("main").stream(), sources("test").stream())
                .collect(Collectors.groupingBy(Path::getParent, Collectors.counting()));
        sizes.values().removeIf(size -> size <= 25);

        assertThat(sizes).isEmpty();
    }

    @Test
    void oneNameMeansOneThing() throws IOException {
        Map<String, List<String>> byName = sources("main").stream()
                .collect(Collectors.groupingBy(
                        file -> file.getFileName().toString(),
                        Collectors.mapping(ArchitectureTest::packageOf, Collectors.toList())));
        byName.values()
                .removeIf(packages ->
                        packages.stream().filter(name -> name.startsWith("io.")).count() < 2);

        // Both Copy types were released under that name.
        assertThat(byName.keySet()).containsOnly("package-info.java", "Copy.java");
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(JavaClass::getPackageName))
                .isEmpty();
    }

    /** Without the classes that Camel generates beside the component. */
    private static Stream<JavaClass> supportedTypes() {
        return PRODUCT.stream()
                .filter(type -> !isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(type -> !type.getSimpleName().matches(".*(Configurer|UriFactory)"));
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().startsWith("io.xiheader.internal");
    }

    private static List<Path> sources(String kind) throws IOException {
        List<Path> sources = new ArrayList<>();
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(Path.of(".."))) {
            for (Path module : modules) {
                Path root = module.resolve(Path.of("src", kind, "java"));
                if (Files.isDirectory(root)) {
                    try (Stream<Path> files = Files.walk(root)) {
                        files.filter(file -> file.toString().endsWith(".java")).forEach(sources::add);
                    }
                }
            }
        }
        return sources;
    }

    private static String packageOf(Path source) {
        return source.subpath(5, source.getNameCount() - 1)
                .toString()
                .replace(source.getFileSystem().getSeparator(), ".");
    }
}
