// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.internal.support.Uris;
import io.xiheader.internal.text.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertificateException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.remote.FtpEndpoint;
import org.apache.camel.component.file.remote.FtpOperations;
import org.apache.camel.component.file.remote.FtpsEndpoint;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/** FTP and FTPS through Commons Net, as camel-ftp sets it up, but binary, passive and with checked certificates. */
final class FtpProtocol implements FileProtocol {
    private static final Pattern NOT_RESUMED = Pattern.compile("(?i)session.*(reuse|resum)");

    private final FTPClient client;
    private final String home;

    private FtpProtocol(FTPClient client) throws IOException {
        this.client = client;
        this.home = Objects.requireNonNullElse(client.printWorkingDirectory(), "/");
        require(client.setFileType(FTP.BINARY_FILE_TYPE), home);
    }

    static FileProtocol open(FtpEndpoint<?> endpoint) throws IOException {
        FtpOperations login;
        try {
            FtpEndpoint<?> model = endpoint;
            if (endpoint instanceof FtpsEndpoint secure) {
                // An endpoint takes one client only, so each connection gets its own.
                model = (FtpEndpoint<?>) endpoint.getComponent().createEndpoint(endpoint.getEndpointUri());
                model.setFtpClient(ResumingFtpsClient.of(secure));
            }
            login = (FtpOperations) model.createRemoteFileOperations();
        } catch (Exception e) {
            throw new IOException("The FTP client cannot be set up", e);
        }
        FTPClient client = login.getClient();
        if (!Uris.hasOption(endpoint, "ftpClient.controlEncoding")) {
            client.setControlEncoding("UTF-8");
        }

        try {
            login.connect(endpoint.getConfiguration(), null);
            if (!Uris.hasOption(endpoint, "passiveMode")) {
                client.enterLocalPassiveMode();
            }
            if (client.getControlEncoding().equals("UTF-8") && client.hasFeature("UTF8")) {
                client.sendCommand("OPTS", "UTF8 ON");
            }
            return new FtpProtocol(client);
        } catch (GenericFileOperationFailedException e) {
            client.disconnect();
            if (e.getCode() == FTPReply.NOT_LOGGED_IN && e.getCause() == null) {
                throw new RefusedLoginException(e);
            }
            if (Causes.include(e, CertificateException.class)) {
                throw new XiException(
                        Prospect.RECEIVER_DOWN,
                        "The FTPS server's certificate is not trusted, or is for another host, so no login was sent."
                                + " Name a trust store that holds it with the options ftpClient.trustStore.file and"
                                + " ftpClient.trustStore.password",
                        e);
            }
            throw new IOException(e.getMessage(), e);
        } catch (IOException e) {
            client.disconnect();
            throw e;
        }
    }

    @Override
    public String home() {
        return home;
    }

    @Override
    public void ping() throws IOException {
        client.sendNoOp();
    }

    /** From inside the folder, since LIST would take its name for a pattern or for options. */
    @Override
    public List<RemoteStat> list(String folder) throws IOException {
        if (!client.changeWorkingDirectory(folder)) {
            throw new NoSuchFileException(folder, null, reply());
        }
        FTPFile[] files = client.hasFeature("MLST") ? client.mlistDir() : client.listFiles();
        requireResumed();
        int code = client.getReplyCode();
        // Some servers answer so for an empty folder.
        boolean empty = code == FTPReply.FILE_ACTION_NOT_TAKEN || code == FTPReply.FILE_UNAVAILABLE;
        require(empty || FTPReply.isPositiveCompletion(code), folder);
        // A server may refuse to remove the folder that a session is in.
        client.changeWorkingDirectory(home);
        return Stream.of(files)
                .filter(Objects::nonNull)
                .map(FtpProtocol::describe)
                .toList();
    }

    @Override
    public Optional<RemoteStat> stat(String file) throws IOException {
        String name = RemotePaths.name(file);
        String size = client.getSize(file);
        if (size != null) {
            return Optional.of(
                    new RemoteStat(name, RemoteStat.Type.FILE, Long.parseLong(size.strip()), RemoteStat.UNKNOWN));
        }
        if (client.getReplyCode() == FTPReply.FILE_UNAVAILABLE) {
            return Optional.empty();
        }
        client.setListHiddenFiles(name.startsWith("."));
        try {
            return list(RemotePaths.parent(file)).stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } finally {
            client.setListHiddenFiles(false);
        }
    }

    /** LIST leaves out the time of day once a file is half a year old. */
    @Override
    public Optional<Instant> exactTime(String file) throws IOException {
        Instant time = client.mdtmInstant(file);
        // Going on without it would give the file another id than the last time.
        require(!FTPReply.isNegativeTransient(client.getReplyCode()), file);
        return Optional.ofNullable(time);
    }

    @Override
    public boolean isFolder(String path) throws IOException {
        boolean found = client.changeWorkingDirectory(path);
        if (found) {
            client.changeWorkingDirectory(home);
        }
        return found;
    }

    @Override
    public <R> R read(String file, IOFunction<InputStream, R> reader) throws IOException {
        R result;
        boolean whole;
        try (InputStream in = client.retrieveFileStream(file)) {
            require(in != null, file);
            result = reader.apply(in);
            whole = in.read() < 0;
        }
        // Only the reply tells the end of a file from a transfer that broke off.
        if (!client.completePendingCommand() && whole) {
            throw new IOException("The transfer broke off: " + reply());
        }
        return result;
    }

    @Override
    public void write(String file, InputStream content, boolean append) throws IOException {
        try (OutputStream out = append ? client.appendFileStream(file) : client.storeFileStream(file)) {
            require(out != null, file);
            content.transferTo(out);
            out.flush();
            if (client instanceof ResumingFtpsClient secure) {
                secure.endUpload();
            }
        }
        require(client.completePendingCommand(), file);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        require(client.rename(from, to), from);
    }

    @Override
    public void chmod(String file, String octal) throws IOException {
        require(client.sendSiteCommand("CHMOD " + octal + " " + file), file);
    }

    @Override
    public void delete(String file) throws IOException {
        require(client.deleteFile(file), file);
    }

    @Override
    public void makeFolder(String folder) throws IOException {
        require(client.makeDirectory(folder), folder);
    }

    @Override
    public void deleteFolder(String folder) throws IOException {
        require(client.removeDirectory(folder), folder);
    }

    @Override
    public void close() throws IOException {
        client.disconnect();
    }

    private static RemoteStat describe(FTPFile file) {
        RemoteStat.Type type = file.isDirectory()
                ? RemoteStat.Type.FOLDER
                : file.isFile() ? RemoteStat.Type.FILE : RemoteStat.Type.OTHER;
        Instant modified = file.getTimestampInstant();
        return new RemoteStat(
                file.getName(), type, file.getSize(), modified == null ? RemoteStat.UNKNOWN : modified.toEpochMilli());
    }

    private void require(boolean done, String path) throws IOException {
        if (done) {
            return;
        }
        requireResumed();
        int code = client.getReplyCode();
        throw code == FTPReply.CANNOT_OPEN_DATA_CONNECTION || code == FTPReply.TRANSFER_ABORTED
                ? new IOException("The data connection failed: " + reply())
                : new FileSystemException(path, null, reply());
    }

    private void requireResumed() throws IOException {
        if (!FTPReply.isPositiveCompletion(client.getReplyCode())
                && NOT_RESUMED.matcher(reply()).find()) {
            throw new IOException(
                    "The server demands that a data connection resumes the TLS session, and did not accept this one."
                            + " Use TLS 1.3. With TLS 1.2, Java discards vsftpd's session tickets: start it with"
                            + " -Djdk.tls.client.enableSessionTicketExtension=false. Or have the demand switched off. The server said: "
                            + reply());
        }
    }

    private String reply() {
        return String.valueOf(client.getReplyString()).strip();
    }
}
