// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.JSchChangedHostKeyException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.JSchSessionDisconnectException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import com.jcraft.jsch.UIKeyboardInteractive;
import com.jcraft.jsch.UserInfo;
import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.support.Uris;
import java.io.IOException;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Opens sessions as camel-ftp sets them up, but checks the host key, and sends a password only once. */
final class SftpLogin extends SftpOperations {
    private final SftpEndpoint endpoint;
    private final List<String> fingerprints;
    /** The types of the server's keys that have none of the fingerprints. */
    private volatile Set<String> otherKeys = Set.of();

    private SftpLogin(SftpEndpoint endpoint, List<String> fingerprints) {
        super(endpoint.getProxy());
        setEndpoint(endpoint);
        this.endpoint = endpoint;
        this.fingerprints = fingerprints;
    }

    static IOSupplier<FileProtocol> of(SftpEndpoint endpoint, List<String> fingerprints) {
        if (endpoint.getConfiguration().getUsername() == null) {
            throw new IllegalArgumentException("An sftp: endpoint needs the option username");
        }
        return new SftpLogin(endpoint, fingerprints)::open;
    }

    /** A server has several keys and shows one. A fingerprint may be that of another, so each type is asked for. */
    private FileProtocol open() throws IOException {
        SftpConfiguration options = endpoint.getConfiguration();
        Set<String> skipped = new HashSet<>(otherKeys);
        XiException untrusted = null;
        while (true) {
            OnePassword password = new OnePassword(options.getPassword());
            Session session = session(password, skipped);
            try {
                session.connect(options.getConnectTimeout());
                otherKeys = Set.copyOf(skipped);
                return new SftpProtocol(session, options);
            } catch (JSchHostKeyException e) {
                untrusted = untrusted == null ? untrusted(session.getHostKey(), e) : untrusted;
                if (fingerprints.isEmpty() || !skipped.add(session.getHostKey().getType())) {
                    throw untrusted;
                }
            } catch (NoPasswordLeft e) {
                throw new RefusedLoginException(e);
            } catch (JSchException | SftpException e) {
                session.disconnect();
                if (String.valueOf(e.getMessage()).matches("(?s)Auth (fail|cancel).*")
                        || (password.sent && e instanceof JSchSessionDisconnectException)) {
                    throw new RefusedLoginException(e);
                }
                otherKeys = Set.of();
                if (untrusted != null) {
                    throw untrusted;
                }
                throw new IOException(e.getMessage(), e);
            }
        }
    }

    private Session session(OnePassword password, Set<String> skippedKeys) throws IOException {
        Session session;
        try {
            session = createSession(endpoint.getConfiguration());
        } catch (JSchException e) {
            throw new IOException("The private key or the known hosts cannot be read", e);
        }
        session.setUserInfo(password);
        session.setDaemonThread(true);
        if (endpoint.getConfiguration().getPreferredAuthentications() == null) {
            session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
        }
        if (!fingerprints.isEmpty() || !Uris.hasOption(endpoint, "strictHostKeyChecking")) {
            session.setConfig("StrictHostKeyChecking", "yes");
        }
        if (!fingerprints.isEmpty()) {
            session.setHostKeyRepository(new HostKeys(fingerprints));
            session.setConfig(
                    "server_host_key",
                    Stream.of(session.getConfig("server_host_key").split(",", -1))
                            .filter(name -> !skippedKeys.contains(name.startsWith("rsa-sha2") ? "ssh-rsa" : name))
                            .collect(Collectors.joining(",")));
        }
        return session;
    }

    private XiException untrusted(HostKey key, JSchHostKeyException cause) {
        List<String> shown = HostKeys.fingerprintsOf(Base64.getDecoder().decode(key.getKey()));
        boolean changed = !fingerprints.isEmpty() || cause instanceof JSchChangedHostKeyException;
        return new XiException(
                Prospect.RECEIVER_DOWN,
                "The SFTP server's host key is " + (changed ? "not the expected one" : "not known")
                        + ", so no login was sent. Ask the server's owner whether its key is " + shown.get(0) + " ("
                        + shown.get(1) + "). If so, give the endpoint the option fingerprint=" + shown.get(0)
                        + ", or put the key into its knownHostsFile",
                cause);
    }

    private static final class NoPasswordLeft extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoPasswordLeft() {
            super("Auth fail");
        }
    }

    /** JSch would send a refused password six times, which locks many a user. */
    private static final class OnePassword implements UserInfo, UIKeyboardInteractive {
        private final @Nullable String password;
        private boolean sent;

        OnePassword(@Nullable String password) {
            this.password = password;
        }

        @Override
        public boolean promptPassword(String message) {
            boolean first = !sent && password != null;
            sent |= first;
            return first;
        }

        @Override
        public @Nullable String getPassword() {
            return password;
        }

        @Override
        public @Nullable String[] promptKeyboardInteractive(
                String destination, String name, String instruction, String[] prompts, boolean[] echo) {
            if (prompts.length == 0) {
                return prompts;
            }
            if (!promptPassword(name)) {
                throw new NoPasswordLeft(); // for null, JSch would send an empty one
            }
            return new String[] {password};
        }

        @Override
        public boolean promptPassphrase(String message) {
            return false;
        }

        @Override
        public @Nullable String getPassphrase() {
            return null;
        }

        @Override
        public boolean promptYesNo(String message) {
            return false;
        }

        @Override
        public void showMessage(String message) {}
    }
}
