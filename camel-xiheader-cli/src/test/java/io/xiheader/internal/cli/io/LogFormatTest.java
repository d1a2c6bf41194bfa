// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.joran.spi.JoranException;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogFormatTest {
    @ParameterizedTest
    @ValueSource(strings = {"io.xiheader.mapping.trace", "io.xiheader.errors"})
    void aUsersFileGetsLinesThatQuotePayloadsOnlyByNamingTheirLogger(String name) throws JoranException {
        assertThat(logWith("<root level='DEBUG'/>").getLogger(name).isDebugEnabled())
                .isFalse();
        assertThat(logWith("<logger name='" + name + "' level='DEBUG'/>")
                        .getLogger(name)
                        .isDebugEnabled())
                .isTrue();
    }

    private static LoggerContext logWith(String settings) throws JoranException {
        LoggerContext log = new LoggerContext();
        System.setProperty(ClassicConstants.CONFIG_FILE_PROPERTY, "logback.xml");
        try {
            new LogFormat().configure(log);
        } finally {
            System.clearProperty(ClassicConstants.CONFIG_FILE_PROPERTY);
        }
        JoranConfigurator file = new JoranConfigurator();
        file.setContext(log);
        file.doConfigure(new ByteArrayInputStream(("<configuration>" + settings + "</configuration>").getBytes(UTF_8)));
        return log;
    }
}
