// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.jms;

import jakarta.jms.ConnectionFactory;
import java.lang.reflect.Modifier;
import org.apache.camel.component.jms.JmsConfiguration;
import org.jspecify.annotations.Nullable;
import org.springframework.jms.core.SessionCallback;
import org.springframework.util.ReflectionUtils;

/**
 * A copy of an endpoint's configuration in which {@code preserveMessageQos} can be switched on for a single send.
 * camel-jms reads that option on the sending thread, after it has made the JMS message.
 */
final class PerSendConfiguration extends JmsConfiguration {
    /** Whether the thread's send preserves the message's values; null outside a send. */
    private static final ThreadLocal<@Nullable Boolean> PRESERVING = new ThreadLocal<>();

    private final JmsConfiguration original;

    PerSendConfiguration(JmsConfiguration original) {
        this.original = original;
        // Not through the setters: some of them change other options.
        ReflectionUtils.doWithFields(
                JmsConfiguration.class,
                field -> {
                    ReflectionUtils.makeAccessible(field);
                    field.set(this, field.get(original));
                },
                field -> !Modifier.isStatic(field.getModifiers()));
    }

    /** Camel's own subclasses differ in how they connect, which the copy leaves to them. A user's may differ in anything. */
    static boolean canReplace(JmsConfiguration configuration) {
        return configuration.getClass().getName().startsWith("org.apache.camel.component.");
    }

    /** Switches the option on until this thread's send ends; false if the send does not use such a configuration. */
    static boolean preserveForThisSend() {
        if (PRESERVING.get() == null) {
            return false;
        }
        PRESERVING.set(true);
        return true;
    }

    @Override
    public boolean isPreserveMessageQos() {
        return super.isPreserveMessageQos() || Boolean.TRUE.equals(PRESERVING.get());
    }

    @Override
    protected CamelJmsTemplate createCamelJmsTemplate(ConnectionFactory factory) {
        return new CamelJmsTemplate(this, factory) {
            @Override
            public <T> @Nullable T execute(SessionCallback<T> action, boolean startConnection) {
                Boolean outer = PRESERVING.get();
                PRESERVING.set(false);
                try {
                    return super.execute(action, startConnection);
                } finally {
                    PRESERVING.set(outer);
                }
            }
        };
    }

    @Override
    protected ConnectionFactory createConnectionFactory() {
        return original.getOrCreateConnectionFactory();
    }
}
