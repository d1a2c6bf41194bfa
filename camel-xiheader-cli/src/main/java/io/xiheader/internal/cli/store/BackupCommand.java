// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.cli.options.StoreLocation;
import io.xiheader.internal.queue.store.jdbc.SqliteBackup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = {
            "Writes a consistent copy of the SQLite store, also while the server runs.",
            "To restore it, put the file into an empty data folder as messages.db."
        })
public final class BackupCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    StoreLocation store;

    @Parameters(paramLabel = "FILE", description = "The file to make. It must not exist.")
    Path file;

    @Override
    public Integer call() throws IOException {
        SqliteBackup.write(store.sqliteFolder("Back up a PostgreSQL store with pg_dump"), file);
        spec.commandLine().getOut().println(Terminal.line("Wrote " + Files.size(file) + " bytes to " + file));
        return 0;
    }
}
