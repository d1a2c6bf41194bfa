// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The properties that are not the component's options. The default order is just ahead of Spring Security's. */
@ConfigurationProperties(StarterProperties.PREFIX)
record StarterProperties(
        @Nullable Boolean standardRoutes,
        @DefaultValue("-10010") int filterOrder) {
    static final String PREFIX = "camel.component.xiheader";

    /** The names that {@link ComponentOptions} leaves alone, in its spelling. */
    static final Set<String> NAMES = Set.of("enabled", "standardroutes", "filterorder");
}
