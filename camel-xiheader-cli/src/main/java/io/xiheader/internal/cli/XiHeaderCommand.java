// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import io.xiheader.internal.cli.demo.DemoCommand;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.mapping.MapCommand;
import io.xiheader.internal.cli.message.ConvertCommand;
import io.xiheader.internal.cli.message.InspectCommand;
import io.xiheader.internal.cli.message.SendCommand;
import io.xiheader.internal.cli.migration.ImportCommand;
import io.xiheader.internal.cli.rules.CheckCommand;
import io.xiheader.internal.cli.rules.ExplainCommand;
import io.xiheader.internal.cli.rules.TestCommand;
import io.xiheader.internal.cli.server.HashPasswordCommand;
import io.xiheader.internal.cli.server.RunCommand;
import io.xiheader.internal.cli.store.BackupCommand;
import io.xiheader.internal.cli.store.ChangesCommand;
import io.xiheader.internal.cli.store.MessagesCommand;
import io.xiheader.internal.cli.store.RefusalsCommand;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code xiheader} command. It exits with 0 on success, 1 on bad input and 2 on a wrong call. */
@Command(
        name = "xiheader",
        description = "Receives, routes and prioritizes SAP XI messages.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = XiHeaderCommand.Version.class,
        subcommands = {
            DemoCommand.class,
            InspectCommand.class,
            CheckCommand.class,
            ExplainCommand.class,
            MapCommand.class,
            RunCommand.class,
            SendCommand.class,
            MessagesCommand.class,
            RefusalsCommand.class,
            ChangesCommand.class,
            BackupCommand.class,
            HashPasswordCommand.class,
            ConvertCommand.class,
            ImportCommand.class,
            TestCommand.class,
            CommandLine.HelpCommand.class
        })
public final class XiHeaderCommand {
    private XiHeaderCommand() {}

    public static void main(String[] args) {
        System.exit(run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                args));
    }

    /** Runs one command, and returns its exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        int exit = commandLine()
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler((wrong, words) -> wrongCall(wrong))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    err.println("xiheader: " + Terminal.lines(FailureText.describe(failure)));
                    return 1;
                })
                .execute(args);
        out.flush();
        err.flush();
        return exit;
    }

    static CommandLine commandLine() {
        return new CommandLine(new XiHeaderCommand()).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static int wrongCall(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("xiheader: " + Terminal.lines(String.valueOf(wrong.getMessage())));
        if (!UnmatchedArgumentException.printSuggestions(wrong, err)) {
            command.usage(err);
        }
        return CommandLine.ExitCode.USAGE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "xiheader "
                        + Objects.toString(
                                XiHeaderCommand.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
