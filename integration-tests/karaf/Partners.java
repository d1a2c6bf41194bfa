// SPDX-License-Identifier: Apache-2.0
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.WritePermission;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Servers that save what they get under {@code out}. It prints their endpoints as properties for the scenario. */
public class Partners {
    private static final String HOST = "127.0.0.1";
    private static final String PASSWORD = UUID.randomUUID().toString();

    public static void main(String[] args) throws Exception {
        String login = "?username=shop&password=" + PASSWORD;
        System.out.printf("partner.http=http://%s:%d/orders%n", HOST, http(folder("stylesheet")));
        SshServer sftp = sftp(folder("java-calls"));
        String key = KeyUtils.getFingerPrint(
                sftp.getKeyPairProvider().loadKeys(null).iterator().next().getPublic());
        System.out.printf(
                "partner.sftp=sftp://%s:%d/in%s&useUserKnownHostsFile=false&fingerprint=RAW(%s)%n",
                HOST, sftp.getPort(), login, key);
        System.out.printf("partner.ftp=ftp://%s:%d/in%s%n", HOST, ftp(folder("operation")), login);
    }

    private static Path folder(String name) throws IOException {
        return Files.createDirectories(Path.of("out", name).toAbsolutePath());
    }

    private static int http(Path folder) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(HOST, 0), 0);
        server.createContext("/orders", call -> {
            Files.copy(call.getRequestBody(), folder.resolve(UUID.randomUUID() + ".xml"));
            call.sendResponseHeaders(202, -1);
            call.close();
        });
        server.start();
        return server.getAddress().getPort();
    }

    private static SshServer sftp(Path folder) throws IOException {
        SshServer server = SshServer.setUpDefaultServer();
        server.setHost(HOST);
        server.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        server.setPasswordAuthenticator((user, password, session) -> password.equals(PASSWORD));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(folder));
        server.start();
        return server;
    }

    private static int ftp(Path folder) throws FtpException {
        ListenerFactory listener = new ListenerFactory();
        listener.setServerAddress(HOST);
        listener.setPort(0);
        BaseUser user = new BaseUser();
        user.setName("shop");
        user.setPassword(PASSWORD);
        user.setHomeDirectory(folder.toString());
        user.setAuthorities(List.of(new WritePermission()));
        FtpServerFactory server = new FtpServerFactory();
        server.addListener("default", listener.createListener());
        server.getUserManager().save(user);
        server.createServer().start();
        return server.getListener("default").getPort();
    }
}
