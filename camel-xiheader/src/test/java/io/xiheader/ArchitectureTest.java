// SPDX-License-Identifier: Apache-2.0
package io.xiheader;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.xiheader");

    @Test
    void dependenciesPointTowardTheHeader() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .withOptionalLayers(true)
                .layer("values")
                .definedBy("io.xiheader.header..", "io.xiheader.content..")
                .layer("format")
                .definedBy("io.xiheader.format..")
                .layer("match")
                .definedBy("io.xiheader.match..")
                .layer("decisions")
                .definedBy("io.xiheader.routing..", "io.xiheader.priority..")
                .layer("rules")
                .definedBy("io.xiheader.rules..")
                .layer("queue")
                .definedBy("io.xiheader.queue..", "io.xiheader.internal.queue..")
                .layer("camel")
                .definedBy("io.xiheader.component..", "io.xiheader.dsl..", "io.xiheader.proxy..")
                .whereLayer("values")
                .mayNotAccessAnyLayer()
                .whereLayer("format")
                .mayOnlyAccessLayers("values")
                .whereLayer("match")
                .mayOnlyAccessLayers("values")
                .whereLayer("queue")
                .mayOnlyAccessLayers("values")
                .whereLayer("decisions")
                .mayOnlyAccessLayers("values", "match")
                .whereLayer("rules")
                .mayOnlyAccessLayers("values", "match", "decisions")
                .check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.xiheader.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheGlueKnowsCamel() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.xiheader.component..", "io.xiheader.dsl..", "io.xiheader.proxy..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.camel..")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsCheckedForNulls() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(type -> type.getPackageName()))
                .isEmpty();
    }
}
