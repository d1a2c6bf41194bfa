// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.console.ConsoleSettings;
import io.xiheader.console.XiConsole;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;

class ConsoleLoginsTest {

    private static ConsoleSettings withReaders(String names) {
        CamelContext context = new DefaultCamelContext();
        context.getPropertiesComponent().addInitialProperty("console.viewers.ann", "secret");
        context.getPropertiesComponent().addInitialProperty("console.viewers.bob", "secret");
        context.getPropertiesComponent().addInitialProperty("console.payloadReaders", names);
        return ConsoleLogins.of(context).settings();
    }

    @Test
    void aPropertyNamesWhoMayReadPayloadsAndAMisspeltNameIsRefused() {
        assertThat(withReaders("ann, bob,").getPayloadReaders()).containsExactly("ann", "bob");
        assertThatThrownBy(() -> new XiConsole(withReaders("anne"))).hasMessageContaining("'anne', which is no login");
    }
}
