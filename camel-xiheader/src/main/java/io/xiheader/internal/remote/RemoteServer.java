// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.support.LoginGuard;
import io.xiheader.internal.support.Uris;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingDeque;
import org.apache.camel.component.file.remote.FtpEndpoint;
import org.apache.camel.component.file.remote.RemoteFileConfiguration;
import org.apache.camel.component.file.remote.RemoteFileEndpoint;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.support.service.ServiceSupport;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The server of an endpoint. It lends connections, and keeps a few open for the next call. Thread-safe. */
public final class RemoteServer extends ServiceSupport {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);
    private static final int MAX_IDLE = 4;

    private final RemoteFileEndpoint<?> endpoint;
    private final RemoteFileConfiguration options;
    private final boolean absolute;
    private final IOSupplier<FileProtocol> login;
    private final Duration limit;
    private final BlockingDeque<RemoteConnection> idle = new LinkedBlockingDeque<>(MAX_IDLE);
    private volatile @Nullable ExecutorService threads;

    public RemoteServer(RemoteFileEndpoint<?> endpoint, RemoteUri uri) {
        this.endpoint = endpoint;
        this.options = endpoint.getConfiguration();
        this.absolute = uri.absolute();
        this.login = endpoint instanceof SftpEndpoint sftp
                ? SftpLogin.of(sftp, uri.fingerprints())
                : () -> FtpProtocol.open((FtpEndpoint<?>) endpoint);
        this.limit = Uris.hasOption(endpoint, "soTimeout") && options.getSoTimeout() > 0
                ? Duration.ofMillis(options.getSoTimeout())
                : TIME_LIMIT;
        if (Uris.hasOption(endpoint, "(charset|ftpClient)")) {
            throw new IllegalArgumentException(
                    "The options charset and ftpClient cannot be used here; for charset, use the key encoding");
        }
    }

    public String host() {
        return options.getHost();
    }

    /**
     * A connection that works. Give it back with {@link #release}.
     *
     * @throws XiException if the server cannot be reached or trusted, or refuses the login
     */
    public RemoteConnection connect() throws InterruptedException {
        for (RemoteConnection kept = idle.pollFirst(); kept != null; kept = idle.pollFirst()) {
            if (kept.isAlive()) {
                return kept;
            }
        }
        String secret = options instanceof SftpConfiguration sftp
                ? options.getPassword() + "\n" + sftp.getPrivateKeyFile() + "\n" + sftp.getPrivateKeyUri()
                : String.valueOf(options.getPassword());
        String system = host() + ":" + options.getPort();
        try (LoginGuard.Attempt attempt = LoginGuard.of(endpoint.getCamelContext())
                .begin(system, String.valueOf(options.getUsername()), secret, system)) {
            try {
                RemoteConnection opened = open();
                attempt.accepted();
                return opened;
            } catch (RefusedLoginException e) {
                attempt.refused();
                throw new XiException(
                        Prospect.RECEIVER_DOWN,
                        "The file server refused the login. Check the username, and the password or key",
                        e.getCause());
            } catch (IOException e) {
                throw new XiException(Prospect.RECEIVER_DOWN, "The file server cannot be reached", e);
            }
        }
    }

    public void release(RemoteConnection connection) {
        if (!connection.isOpen() || endpoint.isDisconnect() || !isStarted() || !idle.offerFirst(connection)) {
            connection.close();
        }
    }

    private RemoteConnection open() throws IOException {
        ExecutorService executor = threads;
        if (executor == null) {
            throw new IOException("The endpoint has stopped");
        }
        long began = System.nanoTime();
        FileProtocol protocol = RemoteConnection.await(
                executor.submit(login::get), limit.plusMillis(options.getConnectTimeout()), () -> began);
        String root = RemotePaths.resolve(absolute ? "/" : protocol.home(), options.getDirectory());
        return new RemoteConnection(protocol, root, executor, limit);
    }

    @Override
    protected void doStart() {
        threads = endpoint.getCamelContext().getExecutorServiceManager().newCachedThreadPool(this, "XiRemoteFiles");
    }

    @Override
    protected void doStop() {
        for (RemoteConnection kept = idle.poll(); kept != null; kept = idle.poll()) {
            kept.close();
        }
        ExecutorService executor = threads;
        threads = null;
        if (executor != null) {
            endpoint.getCamelContext().getExecutorServiceManager().shutdownNow(executor);
        }
    }

    /** Without the password. */
    @Override
    public String toString() {
        return options.remoteServerInformation();
    }
}
