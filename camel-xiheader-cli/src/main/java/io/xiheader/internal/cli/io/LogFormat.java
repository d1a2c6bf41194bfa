// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.io;

import ch.qos.logback.classic.ClassicConstants;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.spi.ContextAwareBase;
import io.xiheader.internal.logging.LoggedMessage;
import java.util.Map;
import org.slf4j.Logger;

/** The command line's log, unless the user names a Logback file. Set up in code, so that no command waits for an XML parser. */
public final class LogFormat extends ContextAwareBase implements Configurator {
    private static final String PATTERN = "%d{yyyy-MM-dd'T'HH:mm:ssXXX} %level %logger{0} %replace([%X{"
            + LoggedMessage.KEY + "}] ){'^\\[] $', ''}- %msg%n";

    private static final Map<String, Level> LEVELS = Map.ofEntries(
            Map.entry(Logger.ROOT_LOGGER_NAME, Level.WARN),
            Map.entry("io.xiheader", Level.INFO),
            // A start that fails is reported in one line, without a stack trace.
            Map.entry("org.apache.camel.impl.engine.AbstractCamelContext", Level.OFF),
            Map.entry("io.xiheader.internal.http.host.OwnVertxServer", Level.WARN),
            Map.entry("org.springframework.jms.connection", Level.ERROR),
            Map.entry("org.apache.camel.component.file.GenericFileOnCompletion", Level.ERROR));

    @Override
    public ExecutionStatus configure(LoggerContext log) {
        // These two quote payloads, so a user's file gets more of them only by naming them.
        log.getLogger("io.xiheader.mapping.trace").setLevel(Level.WARN);
        log.getLogger("io.xiheader.errors").setLevel(Level.INFO);
        if (System.getProperty(ClassicConstants.CONFIG_FILE_PROPERTY) != null) {
            return ExecutionStatus.INVOKE_NEXT_IF_ANY;
        }
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setContext(log);
        encoder.setPattern(PATTERN);
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(log);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        log.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
        LEVELS.forEach((name, level) -> log.getLogger(name).setLevel(level));
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
