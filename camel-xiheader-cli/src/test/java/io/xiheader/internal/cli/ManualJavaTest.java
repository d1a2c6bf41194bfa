// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.queue.engine.EngineOptions;
import io.xiheader.internal.queue.engine.QueueEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles each Java example against the types that the manual calls supported, and runs it. Its routes are only built. */
class ManualJavaTest {
    private static final String SURROUNDINGS = """
            %s
            import jakarta.xml.bind.annotation.XmlRootElement;
            import java.nio.file.Path;
            import java.util.List;
            import java.util.Map;
            import org.apache.camel.CamelContext;

            public class Example extends XiRouteBuilder {
                @XmlRootElement public static class Order {}
                @XmlRootElement public static class Confirmation {}

                String password = "secret";
                Order order = new Order();
                XiHeader header = XiHeader.builder().sender(Address.ofService("SHOP")).build();
                Content payload = Content.of("<Order/>".getBytes());
                %s

                public void configure() throws Exception {
                    CamelContext context = getContext();
                    %s
                }
            }
            """;

    @TempDir
    Path folder;

    static List<Named<String>> examples() throws IOException {
        List<Named<String>> examples = new ArrayList<>();
        for (Path page : ManualPages.pages()) {
            ManualPages.blocks(page, "java").stream()
                    .filter(code -> !code.startsWith("import com.sap.")) // MappingCommandsTest runs the Java mapping
                    .filter(code -> !code.contains("@Test") && !code.contains("@Bean")) // see TestingPageTest
                    .forEach(code -> examples.add(Named.of(page.getFileName() + "", code)));
        }
        return examples;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleCompilesAndRuns(String example) throws Exception {
        Path store = folder.resolve("store");
        QueueEngine.start(store, new EngineOptions()).close();
        Path conversion = Files.writeString(
                folder.resolve("conversion.yaml"),
                "{document: D, separator: \";\", records: [{name: R, fields: [A]}]}");
        compile(example.replaceAll("conversion=classpath:\\w+\\.yaml", "conversion=" + conversion.toUri())
                .replace("xiheader-data", store.toString().replace('\\', '/'))
                .replace("file:mappings/", "file:../integration-tests/scenario/src/main/resources/scenario/mappings/")
                .replace("file:rules.yaml", "file:../examples/rules.yaml"));

        CamelContext context = startContext(store);
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            RoutesBuilder builder =
                    (RoutesBuilder) loader.loadClass("Example").getConstructor().newInstance();

            assertThatCode(() -> context.addRoutes(builder)).doesNotThrowAnyException();
        } finally {
            context.stop();
        }
    }

    @Test
    void everySupportedTypeIsPublic() throws Exception {
        for (String type : supportedTypes()) {
            assertThat(Modifier.isPublic(Class.forName(type).getModifiers()))
                    .as(type)
                    .isTrue();
        }
    }

    private void compile(String example) throws IOException {
        boolean method = example.startsWith("public ");
        String source = SURROUNDINGS.formatted(
                supportedTypes().stream()
                        .filter(type -> !type.equals("io.xiheader.queue.Copy")) // no example names this one of the two
                        .map(type -> "import " + type + ";\n")
                        .collect(Collectors.joining()),
                method ? example.replace("...", "return null;") : "",
                method ? "" : example.startsWith(".") ? "from(\"direct:a\")" + example + ";" : example);
        Path file = Files.writeString(folder.resolve("Example.java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int result = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", file.toString());

        assertThat(result).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }

    private static CamelContext startContext(Path store) throws Exception {
        CamelContext context = new DefaultCamelContext();
        List.of("shop.password", "erp.password")
                .forEach(key -> context.getPropertiesComponent().addInitialProperty(key, "secret"));
        context.getRegistry().bind("orders", new Orders());
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setDataDirectory(store.toString());
        component.getHttp().setAnonymous(true);
        component.getHttp().setPort(0);
        RouteBuilder.addRoutes(context, routes -> routes.from("direct:in").setBody(routes.constant("<confirmation/>")));
        context.start();
        context.setAutoStartup(false);
        return context;
    }

    private static List<String> supportedTypes() throws IOException {
        return Pattern.compile("(?m)^\\| `(io\\.xiheader[\\w.]*)` \\|(.*)")
                .matcher(Files.readString(ManualPages.ROOT.resolve("docs/java.md")))
                .results()
                .flatMap(row -> Pattern.compile("`(\\w+)`")
                        .matcher(row.group(2))
                        .results()
                        .map(type -> row.group(1) + "." + type.group(1)))
                .toList();
    }

    public static final class Orders {
        public void book() {}
    }
}
