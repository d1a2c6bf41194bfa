// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.X509KeyManager;
import org.apache.camel.support.jsse.AliasedX509ExtendedKeyManager;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.ssl.ClientAuth;
import org.apache.ftpserver.ssl.SslConfiguration;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** A real server on the loopback address that serves one folder to the user {@code pi}. */
public final class FileServer {
    /** {@code OLD_FTP} has neither MLSD nor SIZE. */
    public enum Kind {
        SFTP,
        FTP,
        FTPS,
        OLD_FTP
    }

    public static final KeyPair RSA_KEY = generate("RSA", 2048);
    public static final KeyPair EC_KEY = generate("EC", 256);
    private static Path keyStore;

    public final AtomicInteger passwords = new AtomicInteger();
    /** The names of the files that were opened. */
    public final List<String> opened = new CopyOnWriteArrayList<>();
    /** Called with the name of each file that is about to be opened. */
    public volatile java.util.function.Consumer<String> onOpen = name -> {};

    /** Called before FTP renames a file. */
    public volatile Callable<?> onRename = () -> null;

    /** A pattern for the FTP commands that get the {@link #refusal}. */
    public volatile String refused = "";

    public volatile String refusal = "Permission denied";
    public volatile int refusalCode = 550;

    /** The TLS handshakes that resumed no session, and so needed the server's key. */
    public final AtomicInteger fullHandshakes = new AtomicInteger();

    private final Kind kind;
    private final Path root;
    private int port;
    private SshServer ssh;
    private FtpServer ftp;

    public FileServer(Kind kind, Path root) throws Exception {
        this.kind = kind;
        this.root = Files.createDirectories(root);
        start();
    }

    public int port() {
        return port;
    }

    /** With a login, and with what makes the server trusted. */
    public String uri(String folder) throws Exception {
        return untrustedUri(folder)
                + switch (kind) {
                    case SFTP -> "&fingerprint=" + KeyUtils.getFingerPrint(BuiltinDigests.sha256, EC_KEY.getPublic());
                    case FTPS -> "&ftpClient.trustStore.file=" + keyStore() + "&ftpClient.trustStore.password=secret";
                    default -> "";
                };
    }

    public String untrustedUri(String folder) {
        return kind.name().toLowerCase(Locale.ROOT).replace("old_", "") + "://127.0.0.1:" + port + "/" + folder
                + "?username=pi&password=RAW(s+cret)&maximumReconnectAttempts=0"
                + (kind == Kind.SFTP ? "&useUserKnownHostsFile=false" : "");
    }

    /** Again on the same port. */
    public void start() throws Exception {
        if (kind == Kind.SFTP) {
            startSsh();
        } else {
            startFtp();
        }
    }

    public void stop() throws IOException {
        if (ssh != null) {
            ssh.stop(true);
        } else {
            ftp.stop();
        }
    }

    /** The text of each file in and below a folder, by its path. */
    public Map<String, String> files(String folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        Path start = root.resolve(folder);
        try (Stream<Path> all = Files.walk(start)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(start.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }

    private void open(String path) {
        opened.add(RemotePaths.name(path));
        onOpen.accept(RemotePaths.name(path));
    }

    private void startSsh() throws IOException {
        ssh = SshServer.setUpDefaultServer();
        ssh.setHost("127.0.0.1");
        ssh.setPort(port);
        ssh.setKeyPairProvider(KeyPairProvider.wrap(RSA_KEY, EC_KEY));
        ssh.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, RSA_KEY.getPublic()));
        ssh.setPasswordAuthenticator(
                (user, password, session) -> passwords.incrementAndGet() > 0 && password.equals("s+cret"));
        ssh.setFileSystemFactory(new VirtualFileSystemFactory(root));
        SftpSubsystemFactory sftp = new SftpSubsystemFactory();
        sftp.addSftpEventListener(new SftpEventListener() {
            @Override
            public void opening(ServerSession session, String remote, Handle handle) {
                if (!Files.isDirectory(handle.getFile())) {
                    FileServer.this.open(handle.getFile().toString());
                }
            }
        });
        ssh.setSubsystemFactories(List.of(sftp));
        ssh.start();
        port = ssh.getPort();
    }

    private void startFtp() throws Exception {
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress("127.0.0.1");
        listening.setPort(port);
        if (kind == Kind.FTPS) {
            listening.setSslConfiguration(tls());
        }
        FtpServerFactory factory = new FtpServerFactory();
        Listener listener = listening.createListener();
        factory.addListener("default", listener);
        ConnectionConfigFactory connections = new ConnectionConfigFactory();
        connections.setLoginFailureDelay(0);
        connections.setMaxLogins(50);
        factory.setConnectionConfig(connections.createConnectionConfig());
        BaseUser user = new BaseUser();
        user.setName("pi");
        user.setPassword("s+cret");
        user.setHomeDirectory(root.toString());
        user.setAuthorities(List.of(new WritePermission()));
        factory.getUserManager().save(user);
        factory.getFtplets().put("watch", new DefaultFtplet() {
            @Override
            public FtpletResult beforeCommand(FtpSession session, FtpRequest request) throws FtpException {
                String command = request.getCommand();
                if (command.matches(refused)) {
                    session.write(new DefaultFtpReply(refusalCode, refusal));
                    return FtpletResult.SKIP;
                } else if (command.equals("RNTO")) {
                    try {
                        onRename.call();
                    } catch (Exception e) {
                        throw new FtpException(e);
                    }
                } else if (command.equals("PASS")) {
                    passwords.incrementAndGet();
                } else if (command.matches("STOR|RETR|APPE")) {
                    open(request.getArgument());
                } else if (kind == Kind.OLD_FTP && command.matches("FEAT|SIZE|MLS.")) {
                    session.write(new DefaultFtpReply(502, "Not implemented"));
                    return FtpletResult.SKIP;
                }
                return FtpletResult.DEFAULT;
            }
        });
        ftp = factory.createServer();
        ftp.start();
        port = listener.getPort();
    }

    private SslConfiguration tls() throws Exception {
        KeyStore keys = KeyStore.getInstance(keyStore().toFile(), "secret".toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
        managers.init(keys, "secret".toCharArray());
        KeyManager counting =
                new AliasedX509ExtendedKeyManager("mykey", (X509KeyManager) managers.getKeyManagers()[0]) {
                    @Override
                    public PrivateKey getPrivateKey(String alias) {
                        fullHandshakes.incrementAndGet();
                        return super.getPrivateKey(alias);
                    }
                };
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(new KeyManager[] {counting}, null, null);
        return new SslConfiguration() {
            @Override
            public SSLSocketFactory getSocketFactory() {
                return context.getSocketFactory();
            }

            @Override
            public SSLContext getSSLContext() {
                return context;
            }

            @Override
            public SSLContext getSSLContext(String protocol) {
                return context;
            }

            @Override
            public String[] getEnabledCipherSuites() {
                return null;
            }

            @Override
            public String[] getEnabledProtocols() {
                return new String[] {"TLSv1.3", "TLSv1.2"};
            }

            @Override
            public String getEnabledProtocol() {
                return "TLSv1.3";
            }

            @Override
            public ClientAuth getClientAuth() {
                return ClientAuth.NONE;
            }
        };
    }

    /** A certificate for the address 127.0.0.1 alone. */
    private static synchronized Path keyStore() throws Exception {
        if (keyStore == null) {
            Path file = Files.createTempDirectory(Path.of("target"), "ftps")
                    .resolve("keys.p12")
                    .toAbsolutePath();
            List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
            command.addAll(List.of(
                    "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass secret".split(" ")));
            command.addAll(List.of("-keystore", file.toString()));
            assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
            keyStore = file;
        }
        return keyStore;
    }

    private static KeyPair generate(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
