// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Assumptions;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A throw-away PostgreSQL cluster on a free loopback port. Its programs are looked for in the folder that the system
 * property {@code xiheader.postgres} names, or else in the usual places. Without them a test is skipped, unless
 * {@code xiheader.requirePostgres} is true.
 */
public final class PostgresServer implements AutoCloseable {
    /** What follows FROM in a query for the current schema's tables that have no primary key. */
    public static final String TABLES_WITHOUT_KEY = "pg_class t WHERE relnamespace = current_schema()::regnamespace"
            + " AND relkind = 'r' AND NOT EXISTS (SELECT 1 FROM pg_index WHERE indrelid = t.oid AND indisprimary)";

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final AtomicInteger STORES = new AtomicInteger();
    private static PostgresServer shared;

    private final Path programs;
    private final Path home;
    private final int port;
    private final String password = UUID.randomUUID().toString();
    private final Thread cleanUp = new Thread(this::destroy);

    private PostgresServer(Path programs) throws IOException {
        this.programs = programs;
        this.home = Files.createTempDirectory("xiheader-postgres");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(cleanUp);
        Path passwordFile = Files.writeString(home.resolve("password"), password);
        if (ROOT) {
            var owner = home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
            Files.setOwner(passwordFile, owner);
            Files.setOwner(home, owner);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "xiheader",
                "-A",
                "password",
                "--pwfile=password",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        Files.writeString(
                home.resolve("data/postgresql.conf"),
                "\nport = " + port + "\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n",
                StandardOpenOption.APPEND);
        startAgain();
    }

    /** One cluster for all tests in this JVM, which ends with it. Do not stop it. */
    public static synchronized PostgresServer shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** A cluster of the caller's own, to stop and restart. */
    public static PostgresServer start() {
        Optional<Path> programs = findPrograms();
        if (programs.isEmpty()) {
            String reason = "PostgreSQL's initdb was not found. Install it, or name its folder in -Dxiheader.postgres";
            if (Boolean.getBoolean("xiheader.requirePostgres")) {
                throw new AssertionError(reason);
            }
            System.err.println("Skipping the tests on PostgreSQL: " + reason);
            Assumptions.abort(reason);
        }
        try {
            return new PostgresServer(programs.orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An unpooled source for such a URL. */
    public static DataSource dataSource(String url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(url);
        return source;
    }

    /** The JDBC URL, with user and password, of a new and empty schema. */
    public String newStore() {
        String url =
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable&user=xiheader&password=" + password;
        String schema = "store" + STORES.incrementAndGet();
        try (Connection connection = dataSource(url).getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return url + "&currentSchema=" + schema;
    }

    /** Stops the server as a crash would: it must recover from its log. */
    public void crash() {
        run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "-t", "300", "stop");
    }

    public void startAgain() {
        run("pg_ctl", "-D", "data", "-l", "server.log", "-w", "-t", "300", "start");
    }

    /** It goes when the server is closed. */
    public Path log() {
        return home.resolve("server.log");
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(cleanUp);
        destroy();
    }

    private void destroy() {
        if (Files.exists(home.resolve("data/postmaster.pid"))) {
            crash();
        }
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(String program, String... arguments) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        try {
            Path output = home.resolve(program + ".out");
            Process process = new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            if (process.waitFor() != 0) {
                throw new IllegalStateException(command + " failed:\n" + Files.readString(output));
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Optional<Path> findPrograms() {
        String named = System.getProperty("xiheader.postgres", "");
        Stream<Path> folders = !named.isEmpty()
                ? Stream.of(Path.of(named))
                : Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                                .map(Path::of),
                        IntStream.iterate(30, version -> version >= 13, version -> version - 1)
                                .boxed()
                                .flatMap(version -> Stream.of(
                                                "/usr/lib/postgresql/%d/bin",
                                                "/usr/pgsql-%d/bin", "/opt/homebrew/opt/postgresql@%d/bin")
                                        .map(pattern -> Path.of(pattern.formatted(version)))));
        return folders.filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }
}
