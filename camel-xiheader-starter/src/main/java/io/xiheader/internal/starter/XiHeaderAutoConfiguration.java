// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import io.xiheader.component.http.HttpHost;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.spring.boot.CamelAutoConfiguration;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Configures the component from properties, serves it on the application's web server, and adds the standard routes. */
@AutoConfiguration(after = CamelAutoConfiguration.class)
@ConditionalOnBean(CamelContext.class)
@ConditionalOnProperty(prefix = StarterProperties.PREFIX, name = "enabled", matchIfMissing = true)
@EnableConfigurationProperties(StarterProperties.class)
public class XiHeaderAutoConfiguration {
    @Bean
    ComponentCustomizer xiHeaderOptions(Environment environment, ObjectProvider<CamelContext> camel) {
        return new ComponentOptions(environment, camel::getObject);
    }

    @Bean
    @ConditionalOnMissingBean(HttpHost.class)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    ServletHost xiHeaderServletHost(
            StarterProperties properties, ObjectProvider<CamelContext> camel, Environment environment) {
        return new ServletHost(
                properties.filterOrder(),
                () -> camel.getObject().isStarted(),
                () -> environment.getProperty("local.server.port", Integer.class, 0));
    }

    @Bean
    CamelContextConfiguration xiHeaderRoutes(StarterProperties properties) {
        return new RoutesStartup(properties);
    }

    @Bean
    @ConditionalOnProperty(prefix = ConsoleStartup.PREFIX, name = "enabled")
    CamelContextConfiguration xiHeaderConsole(Environment environment) {
        return new ConsoleStartup(environment);
    }
}
