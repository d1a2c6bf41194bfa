// SPDX-License-Identifier: Apache-2.0
package io.xiheader.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.camel.util.FileUtil;
import org.postgresql.ds.PGSimpleDataSource;

/** A throw-away cluster on loopback, with PostgreSQL's default settings and so its default durability. */
final class Postgres implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

    private final Path programs;
    private final Path home;
    private final int port;
    private final String password = UUID.randomUUID().toString();
    private final Thread atExit = new Thread(this::destroy);

    Postgres(Path programs) throws IOException {
        this.programs = programs;
        // On disk, which /tmp may not be, and open to the user postgres, which the checkout may not be.
        this.home = Files.createTempDirectory(Path.of("/var/tmp"), "xiheader-benchmark");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = free.getLocalPort();
        }
        Runtime.getRuntime().addShutdownHook(atExit);
        Files.writeString(home.resolve("password"), password);
        if (ROOT) {
            run(List.of("chown", "-R", "postgres", "."));
        }
        runProgram(
                "initdb", "-U", "benchmark", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "-N");
        runProgram("pg_ctl", "-l", "server.log", "-o", "-h 127.0.0.1 -k '' -p " + port, "start");
    }

    /** The folder of {@code initdb}: on the path, or where Debian puts it. */
    static Optional<Path> programs() {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Stream.concat(
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(versions)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version.toPath().resolve("bin")))
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }

    DataSource newStore(String schema) throws SQLException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl("jdbc:postgresql://127.0.0.1:" + port + "/postgres?sslmode=disable&currentSchema=" + schema);
        source.setUser("benchmark");
        source.setPassword(password);
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA " + schema);
        }
        return source;
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(atExit);
        destroy();
    }

    private void destroy() {
        if (Files.exists(home.resolve("data/postmaster.pid"))) {
            runProgram("pg_ctl", "-m", "immediate", "stop");
        }
        FileUtil.removeDir(home.toFile());
    }

    private void runProgram(String program, String... arguments) {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        Collections.addAll(command, programs.resolve(program).toString(), "-D", "data");
        Collections.addAll(command, arguments);
        run(command);
    }

    private void run(List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(command + " failed:\n" + output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
