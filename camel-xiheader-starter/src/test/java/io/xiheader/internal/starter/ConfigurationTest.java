// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.component.http.HttpHost;
import io.xiheader.internal.http.host.HttpPaths;
import io.xiheader.rules.RuleSet;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class ConfigurationTest extends Applications {
    @BeforeEach
    void withoutWebServer() {
        defaults.add("spring.main.web-application-type=none");
    }

    @Test
    void propertiesInAnySpellingBecomeOptionsAndTheEnvironmentWins() {
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource(
                        "test-systemEnvironment",
                        Map.of(
                                "CAMEL_COMPONENT_XIHEADER_ENGINE_NAME",
                                "node1",
                                "CAMEL_COMPONENT_XIHEADER_MAXPARTS",
                                "7")));

        application = builder(
                        Application.class,
                        XI + "engine-name=other",
                        XI + "max-parts=9",
                        XI + "retryFor=2d",
                        XI + "timeout=90s",
                        XI + "keep-messages=PT1H",
                        XI + "password=#{{secret}}&b+c",
                        "secret=a")
                .environment(environment)
                .run();

        assertThat(component().getEngineName()).isEqualTo("node1");
        assertThat(component().getHttp().getMaxParts()).isEqualTo(7);
        assertThat(component().getHttp().getTimeout()).isEqualTo(90_000);
        assertThat(component().getHttp().getPassword()).isEqualTo("#a&b+c");
        assertThat(component().getStore().getRetryFor()).isEqualTo(Duration.ofDays(2));
        assertThat(component().getStore().getKeepMessages()).isEqualTo(Duration.ofHours(1));
    }

    @ParameterizedTest
    @CsvSource({
        "pasword=hidden, The property camel.component.xiheader.pasword does not exist",
        "password=hidden{{nowhere}}, camel.component.xiheader.password has a {{placeholder}} without a value",
        "workers=many, camel.component.xiheader.workers cannot be set",
        "data-source=nowhere, No bean could be found in the registry for: nowhere",
        "rules=file:missing.yaml, missing.yaml"
    })
    void aBadPropertyIsNamed(String property, String description) {
        assertThat(failedStart(XI + property).getDescription())
                .contains(description)
                .doesNotContain("hidden");
    }

    @Test
    void badRulesStopTheStartWithTheirLine() throws Exception {
        Files.writeString(home.resolve("orders.yaml"), RULES.replace("to: WAREHOUSE", "to: WARHOUSE"));

        assertThat(failedStart().getDescription()).contains("orders.yaml:5:", "WARHOUSE");
    }

    @ParameterizedTest
    @CsvSource({"password", "console.admins.ann"})
    void anUnsetVariableNeverBecomesAPassword(String property) {
        assertThatThrownBy(() ->
                        start(XI + "console.enabled=true", XI + "port=0", XI + property + "=${XI_UNSET_PASSWORD}"))
                .hasStackTraceContaining("Could not resolve placeholder 'XI_UNSET_PASSWORD'");
    }

    @Test
    void withoutRulesNothingRunsAndNoStoreIsMade() {
        defaults.removeIf(property -> property.startsWith(XI + "rules"));
        start();

        assertThat(routeIds()).isEmpty();
        assertThat(home.resolve("data")).doesNotExist();
    }

    @Test
    void theStandardRoutesCanBeTurnedOff() {
        start(XI + "standard-routes=false");

        assertThat(routeIds()).isEmpty();
    }

    static class OwnRoute {
        @Bean
        LambdaRouteBuilder route() {
            return routes -> routes.from("direct:in")
                    .routeId("own")
                    .filter(exchange -> true)
                    .to("{{step}}");
        }
    }

    @ParameterizedTest
    @CsvSource({"xiheader:determine, false", "xiheader:write, true"})
    void theStandardRoutesYieldOnlyToRoutesThatDoTheirJob(String step, boolean standard) {
        start(OwnRoute.class, "step=" + step);

        assertThat(routeIds()).contains("own");
        assertThat(routeIds().contains("xiheader-deliver")).isEqualTo(standard);
    }

    static class OwnBeans {
        final HttpPaths paths = new HttpPaths();

        @Bean
        XiHeaderComponent xiheader() {
            XiHeaderComponent component = new XiHeaderComponent();
            component.setRuleSet(RuleSet.builder().receiver("OWN", "log:own").build());
            return component;
        }

        @Bean
        HttpHost host() {
            return paths::add;
        }
    }

    @Test
    void theApplicationsOwnComponentAndHostAreUsed() {
        defaults.removeIf(property -> property.startsWith(XI + "rules") || property.startsWith("spring.main.web"));
        start(OwnBeans.class);

        assertThat(component()).isSameAs(application.getBean("xiheader"));
        assertThat(component().rulesSource().current().receiver("OWN")).isPresent();
        assertThat(component().getDataDirectory()).startsWith(home.toString());
        assertThat(application.getBeansOfType(ServletHost.class)).isEmpty();
        assertThat(application.getBean(OwnBeans.class).paths.find(ENGINE)).isPresent();
    }

    @Test
    void anIdeFindsTheComponentsOptionsAndTheStartersOwn() throws Exception {
        StringBuilder all = new StringBuilder();
        for (URL url : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (InputStream in = url.openStream()) {
                all.append(new String(in.readAllBytes(), UTF_8));
            }
        }

        assertThat(all.toString().lines().filter(line -> line.contains(XI)))
                .anyMatch(line -> line.contains(XI + "data-directory"))
                .anyMatch(line -> line.contains(XI + "max-retry-delay"))
                .anyMatch(line -> line.contains(XI + "standard-routes"));
    }

    private FailureAnalysis failedStart(String... properties) {
        Throwable failure = catchThrowable(() -> start(properties));
        assertThat(failure).isNotNull();
        FailureAnalysis analysis = new SetupFailureAnalyzer().analyze(failure);
        assertThat(analysis).as("the analysis of %s", failure).isNotNull();
        return analysis;
    }
}
