// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import org.apache.camel.CamelContext;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/** Names the cure where Boot 3 meets the starter's default Camel, which would fail later with a missing class. */
final class VersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final int LAST_MINOR_FOR_BOOT_3 = 18;

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        String boot = SpringBootVersion.getVersion();
        String camel = CamelContext.class.getPackage().getImplementationVersion();
        if (camel != null
                && boot.startsWith("3.")
                && Integer.parseInt(camel.split("\\D", -1)[1]) > LAST_MINOR_FOR_BOOT_3) {
            throw new SetupException(
                    "Camel " + camel + " needs Spring Boot 4, but this is Spring Boot " + boot + ".",
                    "Import org.apache.camel.springboot:camel-spring-boot-bom 4.18 in the dependency management.");
        }
    }
}
