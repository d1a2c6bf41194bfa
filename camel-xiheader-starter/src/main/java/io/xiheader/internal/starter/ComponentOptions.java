// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.starter;

import static io.xiheader.internal.starter.StarterProperties.PREFIX;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.rules.RuleSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.spi.ComponentCustomizer;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.core.env.Environment;

/** Sets the component's options through its generated configurer, so that a new option needs nothing here. */
final class ComponentOptions implements ComponentCustomizer {
    private static final Set<Class<?>> BEANS = Set.of(DataSource.class, SSLContextParameters.class, RuleSet.class);

    private final io.xiheader.component.XiHeaderComponentConfigurer configurer =
            new io.xiheader.component.XiHeaderComponentConfigurer();
    private final Environment environment;
    private final Supplier<CamelContext> camel;

    ComponentOptions(Environment environment, Supplier<CamelContext> camel) {
        this.environment = environment;
        this.camel = camel;
    }

    @Override
    public boolean isEnabled(String scheme, Component component) {
        // A second component under another scheme must not get the first one's store.
        return scheme.equals(XiHeaderComponent.SCHEME) && component instanceof XiHeaderComponent;
    }

    @Override
    public void configure(String scheme, Component component) {
        Set<String> done = new HashSet<>(StarterProperties.NAMES);
        // The entries come in the order of their sources, so the first spelling of an option is the one in force.
        StrictBinder.of(environment)
                .bind(PREFIX, Bindable.mapOf(String.class, String.class))
                .orElse(Map.of())
                .forEach((key, value) -> {
                    String option = key.replaceAll("[-_.]", "").toLowerCase(Locale.ROOT);
                    if (!option.startsWith("console") && done.add(option)) {
                        set(component, PREFIX + "." + key, option, value);
                    }
                });
    }

    /** Fills in Camel's own placeholders, as its other starters do. A failure's text would show the value. */
    static String resolved(CamelContext camel, String property, String value) {
        try {
            return camel.resolvePropertyPlaceholders(value);
        } catch (RuntimeException e) {
            throw new SetupException(
                    "The property " + property + " has a {{placeholder}} without a value.",
                    "Define what it refers to.");
        }
    }

    private void set(Component component, String property, String option, String value) {
        Class<?> type = configurer.getOptionType(option, true);
        if (type == null) {
            throw new SetupException(
                    "The property " + property + " does not exist.",
                    "Correct its name. The IDE completes the properties under " + PREFIX + ".");
        }
        String resolved = resolved(camel.get(), property, value);
        String text = type == String.class ? resolved : resolved.strip();
        boolean bean = BEANS.contains(type);
        try {
            configurer.configure(
                    camel.get(), component, option, bean && !text.startsWith("#") ? "#" + text : text, true);
        } catch (RuntimeException e) {
            throw new SetupException(
                    "The property " + property + " cannot be set: " + e.getMessage(),
                    "Give it " + (bean ? "the name of a bean" : "a value") + " of the type " + type.getSimpleName()
                            + ".");
        }
    }
}
