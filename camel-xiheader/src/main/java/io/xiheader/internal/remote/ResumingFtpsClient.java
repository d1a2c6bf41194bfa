// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.Map;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.apache.camel.component.file.remote.FtpsEndpoint;
import org.apache.camel.support.jsse.KeyManagersParameters;
import org.apache.camel.support.jsse.KeyStoreParameters;
import org.apache.camel.support.jsse.SSLContextParameters;
import org.apache.camel.support.jsse.TrustManagersParameters;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTPSClient;
import org.apache.commons.net.util.SSLSocketUtils;
import org.jspecify.annotations.Nullable;

/**
 * An FTPS client whose data connections resume the TLS session of the control connection, as many servers demand.
 *
 * <p>The JDK finds a session by the peer's host and port. So TLS is laid over a plain data connection that gives the
 * control connection's port as its own. Each client has its own {@link SSLContext}, and so finds no other's session.
 */
final class ResumingFtpsClient extends FTPSClient {
    private final SSLContext tls;

    private @Nullable SSLSocket data;

    private ResumingFtpsClient(boolean implicit, SSLContext tls) {
        super(implicit, tls);
        this.tls = tls;
        setEndpointCheckingEnabled(true);
    }

    /** Without a trust store it has the JVM's, where Commons Net would accept any certificate, for any host. */
    static ResumingFtpsClient of(FtpsEndpoint endpoint) throws IOException, GeneralSecurityException {
        SSLContextParameters parameters = endpoint.getSslContextParameters();
        if (parameters == null) {
            parameters = new SSLContextParameters();
            parameters.setSecureSocketProtocol(endpoint.getConfiguration().getSecurityProtocol());
            Map<String, Object> trusted = endpoint.getFtpClientTrustStoreParameters();
            if (trusted != null) {
                parameters.setTrustManagers(new TrustManagersParameters());
                parameters.getTrustManagers().setKeyStore(store(trusted));
                parameters.getTrustManagers().setAlgorithm((String) trusted.get("algorithm"));
            }
            Map<String, Object> own = endpoint.getFtpClientKeyStoreParameters();
            if (own != null) {
                parameters.setKeyManagers(new KeyManagersParameters());
                parameters.getKeyManagers().setKeyStore(store(own));
                parameters.getKeyManagers().setAlgorithm((String) own.get("algorithm"));
                parameters.getKeyManagers().setKeyPassword((String)
                        own.getOrDefault("keyPassword", own.get("password")));
            }
        }
        return new ResumingFtpsClient(
                endpoint.getConfiguration().isImplicit(), parameters.createSSLContext(endpoint.getCamelContext()));
    }

    private static KeyStoreParameters store(Map<String, Object> options) {
        KeyStoreParameters store = new KeyStoreParameters();
        store.setResource("file:" + options.get("file"));
        store.setType((String) options.get("type"));
        store.setPassword((String) options.get("password"));
        return store;
    }

    @Override
    public void execPROT(String level) throws IOException {
        super.execPROT(level);
        if (level != null && !level.equals("C")) {
            setSocketFactory(new DefaultSocketFactory() {
                @Override
                public Socket createSocket() {
                    return new DataSocket();
                }
            });
            setServerSocketFactory(new ActiveMode());
        }
    }

    @Override
    protected @Nullable Socket _openDataConnection_(String command, String argument) throws IOException {
        data = null;
        Socket plain = super._openDataConnection_(command, argument);
        if (!(plain instanceof DataSocket)) {
            return plain;
        }
        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, _hostname_, plain.getPort(), true);
        try {
            if (isEndpointCheckingEnabled()) {
                SSLSocketUtils.enableEndpointNameVerification(socket);
            }
            if (getProtocols() != null) {
                socket.setEnabledProtocols(getProtocols());
            }
            if (getSuites() != null) {
                socket.setEnabledCipherSuites(getSuites());
            }
            socket.startHandshake();
        } catch (IOException e) {
            socket.close();
            throw e;
        }
        data = socket;
        return socket;
    }

    /** A ticket of TLS 1.3 resumes a session once. The next comes over the data connection, which so has to be read. */
    void endUpload() throws IOException {
        if (data != null && data.getSession().getProtocol().equals("TLSv1.3")) {
            data.shutdownOutput();
            try {
                data.getInputStream().transferTo(OutputStream.nullOutputStream());
            } catch (IOException closedAbruptly) {
                // The server's reply tells whether it has the whole file.
            }
        }
    }

    private final class DataSocket extends Socket {
        @Override
        public int getPort() {
            return getRemotePort();
        }
    }

    /** Accepts the data connections that a server opens. */
    private final class ActiveMode extends ServerSocketFactory {
        @Override
        public ServerSocket createServerSocket(int port, int backlog, @Nullable InetAddress address)
                throws IOException {
            return new ServerSocket(port, backlog, address) {
                @Override
                public Socket accept() throws IOException {
                    Socket accepted = new DataSocket();
                    implAccept(accepted);
                    return accepted;
                }
            };
        }

        @Override
        public ServerSocket createServerSocket(int port, int backlog) throws IOException {
            return createServerSocket(port, backlog, null);
        }

        @Override
        public ServerSocket createServerSocket(int port) throws IOException {
            return createServerSocket(port, 1);
        }
    }
}
