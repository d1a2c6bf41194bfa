// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.engine.Engines;
import io.xiheader.internal.steps.mapping.MappingLibrary;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PropertyBindingSupport;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The values of the rules' placeholders, and options of Camel components. */
public final class CamelSettings {
    private static final Pattern COMPONENT_OPTION = Pattern.compile("camel\\.component\\.([^.]+)\\.(.+)");

    /** An escape that is not taken for part of a Windows path, or else, in the group, a backslash that would be lost. */
    private static final Pattern BACKSLASH = Pattern.compile("\\\\(?:[\\\\:=#! ]|u\\p{XDigit}{4}|$)|(\\\\)");

    @Option(
            names = "--properties",
            paramLabel = "FILE",
            description = "A properties file (UTF-8) with the values of {{placeholders}}, and options such as"
                    + " camel.component.xiheader.workers=8. May be repeated; a later file overrides an earlier one.")
    List<Path> files = new ArrayList<>();

    @Option(names = "-D", paramLabel = "KEY=VALUE", description = "One such property.")
    public Map<String, String> single = new LinkedHashMap<>();

    @Mixin
    Libraries libraries = new Libraries();

    /** A running context, for a command that serves nothing. */
    public CamelContext startContext() throws IOException {
        return startContext(Path.of("rules.yaml"), RuleSet.empty());
    }

    /** A running context with the value mappings of these rules. It loads a mapping only when that is used. */
    public CamelContext startContext(Path rulesFile, RuleSet rules) throws IOException {
        CamelContext context = newContext();
        context.getGlobalOptions().put(MappingLibrary.RULES_FILE, "file:" + rulesFile);
        configureComponents(context);
        RuleSet.Builder values = RuleSet.builder();
        rules.valueMappings().forEach(values::valueMappings);
        XiHeaderComponent component = XiHeaderComponent.of(context);
        component.setRules(null);
        component.setRuleSet(values.build());
        context.start();
        Engines.of(context).template(); // Camel sets its units of work up with the first producer or route
        return context;
    }

    /** A context that knows the properties and the jars. */
    public CamelContext newContext() throws IOException {
        Properties properties = new Properties();
        for (Path file : files) {
            properties.load(new StringReader(withoutLoneBackslash(file)));
            properties.replaceAll((key, value) -> value.toString().strip());
        }
        properties.putAll(single);
        CamelContext context = new DefaultCamelContext();
        libraries.addTo(context);
        context.getPropertiesComponent().setInitialProperties(properties);
        return context;
    }

    // The line may hold a password, so the error does not repeat it.
    private static String withoutLoneBackslash(Path file) throws IOException {
        String text = InputFiles.text(file);
        List<String> lines = text.lines().map(String::stripLeading).toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            boolean comment = line.startsWith("#") || line.startsWith("!");
            if (!comment && BACKSLASH.matcher(line).results().anyMatch(found -> found.group(1) != null)) {
                throw new BadInputException(file + ":" + (i + 1)
                        + ": write each backslash twice, as in C:\\\\data. A tab is \\u0009, and a line feed \\u000A");
            }
        }
        return text;
    }

    /** Applies the properties of the form {@code camel.component.NAME.OPTION}. */
    public static void configureComponents(CamelContext context) {
        Properties properties = context.getPropertiesComponent().loadProperties();
        for (String key : properties.stringPropertyNames()) {
            Matcher option = COMPONENT_OPTION.matcher(key);
            if (option.matches() && !bind(context, option.group(1), option.group(2), properties.getProperty(key))) {
                throw new BadInputException("The property " + key + " names no option of a component");
            }
        }
    }

    private static boolean bind(CamelContext context, String scheme, String option, String value) {
        Component component = context.getComponent(scheme, true, false);
        try {
            return component != null
                    && PropertyBindingSupport.build()
                            .withConfigurer(component.getComponentPropertyConfigurer())
                            .withIgnoreCase(true)
                            .bind(context, component, option, value);
        } catch (RuntimeException e) {
            throw new BadInputException(
                    "camel.component." + scheme + "." + option + " has a value that it cannot take", e);
        }
    }
}
