// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import io.xiheader.component.XiHeaderComponent;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.EnvironmentSecrets;
import io.xiheader.queue.QueueOperator;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import picocli.CommandLine.Option;

/** Where the queue keeps its messages. */
public final class StoreLocation {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder of the SQLite store (default: ${DEFAULT-VALUE}).")
    Path folder = Path.of("xiheader-data");

    @Option(
            names = "--store",
            paramLabel = "JDBC-URL",
            description =
                    "A PostgreSQL database in its place, such as jdbc:postgresql://HOST/DB?user=NAME. The password"
                            + " comes from XIHEADER_STORE_PASSWORD.")
    @Nullable
    String url;

    public void applyTo(XiHeaderComponent component) {
        component.setDataDirectory(folder.toString());
        component.setDataSource(url == null ? null : postgres(url));
    }

    public QueueOperator open() {
        return url == null ? QueueOperator.open(folder) : QueueOperator.open(postgres(url));
    }

    /** For a command that works on SQLite only; {@code otherwise} says what to do with PostgreSQL. */
    public Path sqliteFolder(String otherwise) {
        if (url != null) {
            throw new BadInputException(otherwise);
        }
        return folder;
    }

    private static DataSource postgres(String url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        try {
            source.setUrl(url);
        } catch (IllegalArgumentException e) {
            // The driver's text repeats the URL, which may hold a password.
            throw new BadInputException("--store expects a URL such as jdbc:postgresql://HOST/DB?user=NAME", e);
        }
        if (Stream.of(source.getServerNames()).anyMatch(host -> host.contains("@"))) {
            throw new BadInputException(
                    "--store takes the user as ?user=NAME, and the password from XIHEADER_STORE_PASSWORD");
        }
        if (source.getSocketTimeout() == 0) {
            source.setSocketTimeout(10); // ends a login that the queue has given up waiting for
        }
        EnvironmentSecrets.get("XIHEADER_STORE_PASSWORD").ifPresent(source::setPassword);
        return source;
    }
}
