// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.server;

import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.http.login.PasswordHash;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "hash-password",
        description = "Reads a password from standard input, and prints its hash for a logins file.")
public final class HashPasswordCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        String password = read();
        if (password == null || password.isEmpty()) {
            throw new BadInputException("Expected a password on standard input");
        }
        spec.commandLine().getOut().println(PasswordHash.of(password));
        return 0;
    }

    @SuppressWarnings("SystemConsoleNull") // it is null without a terminal on Java 17
    private static @Nullable String read() throws IOException {
        Console terminal = System.console();
        if (terminal == null) {
            return InputFiles.readText(System.in, "standard input", BufferedReader::readLine);
        }
        char[] typed = terminal.readPassword("Password: ");
        return typed == null ? null : new String(typed);
    }
}
