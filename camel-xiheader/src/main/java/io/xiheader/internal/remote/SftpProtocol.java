// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.commons.io.function.IOFunction;

/** SFTP through JSch. */
final class SftpProtocol implements FileProtocol {
    private final Session session;
    private final ChannelSftp channel;
    private final String home;

    private interface Request<R> {
        R send() throws SftpException, IOException;
    }

    private interface Command {
        void send() throws SftpException;
    }

    SftpProtocol(Session session, SftpConfiguration options) throws JSchException, SftpException {
        this.session = session;
        this.channel = (ChannelSftp) session.openChannel("sftp");
        if (options.getFilenameEncoding() != null) {
            channel.setFilenameEncoding(Charset.forName(options.getFilenameEncoding()));
        }
        channel.connect(options.getConnectTimeout());
        this.home = channel.getHome();
    }

    @Override
    public String home() {
        return home;
    }

    @Override
    public void ping() throws IOException {
        ask(home, () -> channel.realpath(home));
    }

    @Override
    public List<RemoteStat> list(String folder) throws IOException {
        return ask(folder, () -> channel.ls(literal(folder))).stream()
                .map(entry -> describe(entry.getFilename(), entry.getAttrs()))
                .toList();
    }

    @Override
    public Optional<RemoteStat> stat(String file) throws IOException {
        try {
            return Optional.of(describe(RemotePaths.name(file), ask(file, () -> channel.stat(literal(file)))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean isFolder(String path) throws IOException {
        return stat(path)
                .filter(found -> found.type() == RemoteStat.Type.FOLDER)
                .isPresent();
    }

    @Override
    public <R> R read(String file, IOFunction<InputStream, R> reader) throws IOException {
        try (InputStream in = ask(file, () -> channel.get(literal(file)))) {
            return reader.apply(in);
        }
    }

    @Override
    public void write(String file, InputStream content, boolean append) throws IOException {
        if (!append) {
            run(file, () -> channel.put(content, literal(file), ChannelSftp.OVERWRITE));
            return;
        }
        // JSch asks for the size, opens or makes the file, and writes at that place. A new file would begin with zeros.
        Optional<Long> size = stat(file).map(RemoteStat::size);
        try (OutputStream out = ask(file, () -> channel.put(literal(file), ChannelSftp.APPEND))) {
            if (!stat(file).map(RemoteStat::size).equals(size)) {
                throw new NoSuchFileException(file, null, "Its reader has taken it during the append");
            }
            content.transferTo(out);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        run(from, () -> channel.rename(literal(from), literal(to)));
    }

    /** SFTP's own rename replaces nothing, but JSch prefers OpenSSH's, which does. A link never does. */
    @Override
    public void renameExclusively(String from, String to) throws IOException {
        if (channel.getExtension("posix-rename@openssh.com") == null) {
            rename(from, to);
            return;
        }
        try {
            run(from, () -> channel.hardlink(literal(from), literal(to)));
        } catch (FileSystemException takenOrNoLinks) {
            if (stat(to).isPresent()) {
                throw takenOrNoLinks;
            }
            rename(from, to);
            return;
        }
        try {
            delete(from);
        } catch (FileSystemException mayNotDelete) {
            // The file is delivered. A failure now would have it delivered again.
        }
    }

    @Override
    public void chmod(String file, String octal) throws IOException {
        run(file, () -> channel.chmod(Integer.parseInt(octal, 8), literal(file)));
    }

    @Override
    public void delete(String file) throws IOException {
        run(file, () -> channel.rm(literal(file)));
    }

    @Override
    public void makeFolder(String folder) throws IOException {
        run(folder, () -> channel.mkdir(folder)); // the one call that takes its path literally
    }

    @Override
    public void deleteFolder(String folder) throws IOException {
        run(folder, () -> channel.rmdir(literal(folder)));
    }

    @Override
    public void close() {
        session.disconnect();
    }

    /** JSch takes a path for a pattern. */
    private static String literal(String path) {
        return path.replaceAll("[\\\\*?]", "\\\\$0");
    }

    private static RemoteStat describe(String name, SftpATTRS file) {
        // Some servers give no type for a plain file.
        boolean plain = file.isReg() || (file.getPermissions() & 0xf000) == 0;
        RemoteStat.Type type =
                file.isDir() ? RemoteStat.Type.FOLDER : plain ? RemoteStat.Type.FILE : RemoteStat.Type.OTHER;
        return new RemoteStat(name, type, file.getSize(), Integer.toUnsignedLong(file.getMTime()) * 1000);
    }

    private void run(String path, Command command) throws IOException {
        ask(path, () -> {
            command.send();
            return true;
        });
    }

    private <R> R ask(String path, Request<R> request) throws IOException {
        try {
            return request.send();
        } catch (SftpException e) {
            if (e.getCause() != null || !channel.isConnected()) {
                throw new IOException("The connection broke off", e);
            }
            throw e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE
                    ? new NoSuchFileException(path, null, e.getMessage())
                    : new FileSystemException(path, null, e.getMessage());
        }
    }
}
