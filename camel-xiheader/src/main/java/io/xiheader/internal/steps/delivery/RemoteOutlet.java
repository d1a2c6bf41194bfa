// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemoteLock;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.remote.RemoteStat;
import io.xiheader.internal.support.Interception;
import io.xiheader.internal.support.Uris;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.GenericFileExist;
import org.apache.camel.component.file.GenericFileProducer;
import org.apache.camel.component.file.remote.FtpConfiguration;
import org.apache.camel.component.file.remote.RemoteFileEndpoint;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a copy to an SFTP or FTP server, as {@link FileOutlet} does to a disk. Each file is sent under a temporary
 * name, and gets its own once it is whole.
 */
final class RemoteOutlet implements Outlet {
    private static final int MAX_LEFTOVERS = 100;
    /** The files that are being written by this process. Copies that want one file take turns. */
    private static final Set<String> BUSY = new HashSet<>();

    private final RemoteFileEndpoint<?> endpoint;
    private final RemoteServer server;
    private final FileNaming naming;

    private final GenericFileProducer<?> camelsNames;
    /** What to do about a file that exists; null to choose another name. */
    private final @Nullable GenericFileExist rule;
    /** Temporary files that a failure may have left on the server. */
    private final Queue<String> leftovers = new LinkedBlockingDeque<>(MAX_LEFTOVERS);

    private final String trialFolder = UUID.randomUUID() + ".lock";
    private boolean mayLock;

    /** Takes any endpoint, so that the caller loads without camel-ftp. */
    static Outlet of(ReceiverEndpoint receiver, FileNaming naming) throws Exception {
        RemoteFileEndpoint<?> endpoint = (RemoteFileEndpoint<?>) Interception.unwrap(receiver.endpoint());
        RemoteServer server = new RemoteServer(endpoint, receiver.uri());
        receiver.keep(server);
        return new RemoteOutlet(endpoint, server, naming);
    }

    private RemoteOutlet(RemoteFileEndpoint<?> endpoint, RemoteServer server, FileNaming naming) throws Exception {
        this.endpoint = endpoint;
        this.server = server;
        this.naming = naming;
        this.camelsNames = endpoint.createProducer();
        this.rule = Uris.hasOption(endpoint, "fileExist")
                ? endpoint.getFileExist()
                : switch (naming.ruleForExisting()) {
                    case "append" -> GenericFileExist.Append;
                    case "overwrite" -> GenericFileExist.Override;
                    default -> null;
                };
        if (rule == GenericFileExist.Move) {
            throw new IllegalArgumentException("fileExist=Move cannot be used; without it, no file is replaced");
        }
    }

    @Override
    public boolean carriesAttachments() {
        return true;
    }

    @Override
    public void send(Exchange copy) throws Exception {
        Content payload = Bodies.of(copy.getMessage());
        Bodies.set(copy.getMessage(), payload);
        RemoteConnection connection = server.connect();
        try {
            String path = naming.pathOf(copy, connection.root(), () -> nameInUri(copy));
            String wanted = RemotePaths.resolve(connection.root(), "./" + path);
            takeTurn(server + wanted);
            try {
                NameClaim claim = naming.claim(copy, wanted, new OnServer(server, connection), rule != null);
                naming.write(wanted, claim, name -> write(connection, copy, name, payload, claim));
            } finally {
                endTurn(server + wanted);
            }
        } catch (FileSystemException e) {
            throw new XiException(Prospect.RETRY, "The file server did not take the file", e);
        } catch (IOException e) {
            throw new XiException(Prospect.RECEIVER_DOWN, "The connection to the file server failed", e);
        } finally {
            deleteLeftovers(connection);
            server.release(connection);
        }
        // A folder gives no response; the request must not pass for one.
        XiDocuments.set(copy.getMessage(), Documents.NONE);
    }

    /** The expression may read the message, so its result is trusted no more than that. */
    private Optional<String> nameInUri(Exchange copy) {
        return Optional.ofNullable(endpoint.getFileName())
                .map(expression -> expression.evaluate(copy, String.class))
                .filter(name -> !name.isEmpty())
                .map(name ->
                        Stream.of(name.split("/", -1)).map(FileNaming::plain).collect(Collectors.joining("/")));
    }

    private void write(RemoteConnection connection, Exchange copy, String wanted, Content payload, NameClaim claim)
            throws IOException {
        if (endpoint.isAutoCreate()) {
            connection.makeFolders(RemotePaths.parent(wanted));
        }
        String target = wanted;
        if (rule == null) {
            target = writeUnderFreeName(connection, copy, wanted, payload, claim);
        } else if (rule == GenericFileExist.Override || rule == GenericFileExist.TryRename) {
            writeAttachments(connection, copy, wanted);
            replace(connection, copy, wanted, payload);
        } else {
            try (RemoteLock lock = lock(connection, wanted)) {
                writeByRule(connection, lock, copy, wanted, payload);
            }
        }
        if (endpoint.getDoneFileName() != null) {
            connection.write(RemotePaths.doneFile(target, endpoint.getDoneFileName()), Content.of(new byte[0]), false);
        }
    }

    private void writeByRule(
            RemoteConnection connection, @Nullable RemoteLock lock, Exchange copy, String file, Content payload)
            throws IOException {
        String ofAttachments = FileNaming.freeForAttachments(file, copy.getMessage(), new OnServer(server, connection));
        if (rule == GenericFileExist.Append) {
            if (lock == null) {
                throw new FileSystemException(
                        file, null, "To append, the login must be allowed to make and remove a folder beside it");
            }
            String id = XiHeaders.field(copy.getMessage(), HeaderField.MESSAGE_ID);
            if (RemoteAppends.mend(connection, lock, file, id, payload)) {
                return;
            }
            if (connection.exists(file)) {
                writeAttachments(connection, copy, ofAttachments);
                RemoteAppends.append(connection, lock, file, id, payload);
                return;
            }
        }
        if (!connection.exists(file)) {
            writeAttachments(connection, copy, ofAttachments);
            String temporary = upload(connection, copy, file, payload);
            try {
                if (!connection.renameIfFree(temporary, file)) {
                    throw new FileAlreadyExistsException(file, null, "It has appeared meanwhile");
                }
            } catch (IOException e) {
                leftovers.offer(temporary);
                throw e;
            }
        } else if (rule == GenericFileExist.Fail) {
            throw new FileAlreadyExistsException(file, null, "It exists, and the URI says fileExist=Fail");
        }
    }

    /** Keeps other nodes from the name. Null if the server does not allow that. */
    private @Nullable RemoteLock lock(RemoteConnection connection, String file) throws IOException {
        String prefix = Objects.requireNonNullElse(endpoint.getTempPrefix(), ".");
        synchronized (this) {
            String folder = RemotePaths.parent(file);
            mayLock = mayLock
                    || (connection.isFolder(folder)
                            && RemoteLock.isPossible(connection, RemotePaths.resolve(folder, prefix + trialFolder)));
            if (!mayLock) {
                return null;
            }
        }
        return RemoteLock.on(connection, file, prefix);
    }

    private String writeUnderFreeName(
            RemoteConnection connection, Exchange copy, String wanted, Content payload, NameClaim claim)
            throws IOException {
        String id = XiHeaders.field(copy.getMessage(), HeaderField.MESSAGE_ID);
        String temporary = upload(connection, copy, wanted, payload);
        // FTP has no rename that refuses to replace, and attachments are written before the rename decides.
        boolean contested = !FileNaming.holdsId(wanted, id)
                && (!(endpoint instanceof SftpEndpoint)
                        || !XiDocuments.attachments(copy.getMessage()).isEmpty());
        try {
            RemoteLock lock = contested ? lock(connection, wanted) : null;
            try (lock) {
                while (true) {
                    String name = FileNaming.free(wanted, copy.getMessage(), claim);
                    writeAttachments(connection, copy, name);
                    // A name with the id is wanted by this message alone, or by its repeat.
                    if (FileNaming.holdsId(name, id) || claim.isOwnFile(name)) {
                        connection.replace(temporary, name);
                        return name;
                    }
                    if (connection.renameIfFree(temporary, name)) {
                        return name;
                    }
                }
            }
        } catch (IOException e) {
            leftovers.offer(temporary);
            throw e;
        }
    }

    private void writeAttachments(RemoteConnection connection, Exchange copy, String mainFile) throws IOException {
        int number = 0;
        for (Part attachment : XiDocuments.attachments(copy.getMessage())) {
            replace(connection, copy, FileNaming.ofAttachment(mainFile, ++number, attachment), attachment.content());
        }
    }

    private void replace(RemoteConnection connection, Exchange copy, String file, Content content) throws IOException {
        String temporary = upload(connection, copy, file, content);
        try {
            connection.replace(temporary, file);
        } catch (IOException e) {
            leftovers.offer(temporary);
            throw e;
        }
    }

    /** Writes the content beside the file, and returns its temporary name. */
    private String upload(RemoteConnection connection, Exchange copy, String file, Content content) throws IOException {

        String name = endpoint.getTempFileName() == null
                ? FileNaming.temporary(copy)
                : camelsNames.createTempFileName(copy, UUID.randomUUID() + ".part");
        String temporary = RemotePaths.resolve(RemotePaths.parent(file), name);
        try {
            connection.write(temporary, content, false);
            String mode = endpoint.getConfiguration() instanceof SftpConfiguration sftp
                    ? sftp.getChmod()
                    : ((FtpConfiguration) endpoint.getConfiguration()).getChmod();
            if (mode != null) {
                connection.chmod(temporary, mode);
            }
        } catch (IOException e) {
            leftovers.offer(temporary);
            throw e;
        }
        return temporary;
    }

    private void deleteLeftovers(RemoteConnection connection) {
        String file;
        while (connection.isOpen() && (file = leftovers.poll()) != null) {
            try {
                connection.delete(file);
            } catch (IOException e) {
                // It is only a temporary file, and says nothing about this copy.
            }
        }
    }

    private static void takeTurn(String file) throws InterruptedException {
        synchronized (BUSY) {
            while (!BUSY.add(file)) {
                BUSY.wait();
            }
        }
    }

    private static void endTurn(String file) {
        synchronized (BUSY) {
            BUSY.remove(file);
            BUSY.notifyAll();
        }
    }

    private record OnServer(RemoteServer server, RemoteConnection connection) implements FileNaming.Folder {
        @Override
        public boolean has(String name) throws IOException {
            return connection.exists(name);
        }

        @Override
        public String placeOf(String name) {
            return server + name;
        }

        @Override
        public List<String> namesBeside(String name) throws IOException {
            try {
                return connection.list(RemotePaths.parent(name)).stream()
                        .map(RemoteStat::name)
                        .toList();
            } catch (NoSuchFileException notYetMade) {
                return List.of();
            }
        }

        @Override
        public boolean holdsOther(String name, Content content) throws IOException {
            Optional<RemoteStat> there = connection.stat(name);
            if (there.isEmpty() || there.get().size() != content.size()) {
                return there.isPresent();
            }
            try (InputStream ours = content.open()) {
                return !connection.read(name, in -> IOUtils.contentEquals(in, ours));
            } catch (FileSystemException e) {
                return !(e instanceof NoSuchFileException); // what may not be read may be anybody's
            }
        }
    }
}
