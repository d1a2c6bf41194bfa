// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * One connection to a server. A refusal by the server is a {@link FileSystemException}; any other exception ends the
 * connection. For one thread at a time.
 *
 * <p>Neither client library limits a write that blocks, nor a wait for a server that still answers keep-alives. So each
 * call runs on another thread, and is given up when it makes no progress.
 */
public final class RemoteConnection {
    private final FileProtocol protocol;
    private final String root;
    private final ExecutorService threads;
    private final Duration limit;
    private volatile long lastProgress;
    private volatile boolean open = true;

    private interface Call {
        void run() throws IOException;
    }

    RemoteConnection(FileProtocol protocol, String root, ExecutorService threads, Duration limit) {
        this.protocol = protocol;
        this.root = root;
        this.threads = threads;
        this.limit = limit;
    }

    /** The endpoint's folder, as an absolute path. */
    public String root() {
        return root;
    }

    public boolean isOpen() {
        return open;
    }

    /** Throws {@link NoSuchFileException} if there is no such folder. */
    public List<RemoteStat> list(String folder) throws IOException {
        return ask(() -> protocol.list(folder)).stream()
                .filter(each -> !each.name().matches("(?s)\\.{0,2}|.*/.*"))
                .toList();
    }

    public Optional<RemoteStat> stat(String file) throws IOException {
        return ask(() -> protocol.stat(file));
    }

    public Optional<Instant> exactTime(String file) throws IOException {
        return ask(() -> protocol.exactTime(file));
    }

    public boolean exists(String file) throws IOException {
        return stat(file).isPresent();
    }

    /** 0 if there is no such file. */
    public long size(String file) throws IOException {
        return stat(file).map(RemoteStat::size).orElse(0L);
    }

    public boolean isFolder(String path) throws IOException {
        return ask(() -> protocol.isFolder(path));
    }

    /** How long a call may make no progress. */
    Duration limit() {
        return limit;
    }

    public <R> R read(String file, IOFunction<InputStream, R> reader) throws IOException {
        try {
            return ask(() -> protocol.read(file, in -> reader.apply(watched(in))));
        } catch (FileSystemException e) {
            throw explained(e, file);
        }
    }

    public void write(String file, Content content, boolean append) throws IOException {
        try (InputStream in = content.open()) {
            run(() -> protocol.write(file, watched(in), append));
        }
    }

    /**
     * Renames a file to a name that no other can have.
     *
     * @throws NoSuchFileException if it is gone
     */
    public void rename(String from, String to) throws IOException {
        try {
            run(() -> protocol.rename(from, to));
        } catch (FileSystemException e) {
            throw explained(e, from);
        }
    }

    /** Returns false if a file has the new name. */
    public boolean renameIfFree(String from, String to) throws IOException {
        if (exists(to)) {
            return false;
        }
        try {
            run(() -> protocol.renameExclusively(from, to));
            return true;
        } catch (FileSystemException e) {
            if (exists(from) && exists(to)) {
                return false;
            }
            throw explained(e, from);
        }
    }

    public void replace(String from, String to) throws IOException {
        try {
            rename(from, to);
        } catch (FileSystemException e) {
            if (e instanceof NoSuchFileException || !exists(to)) {
                throw e;
            }
            delete(to);
            rename(from, to);
        }
    }

    public void chmod(String file, String octal) throws IOException {
        run(() -> protocol.chmod(file, octal));
    }

    /** Does nothing if there is no such file. */
    public void delete(String file) throws IOException {
        try {
            run(() -> protocol.delete(file));
        } catch (FileSystemException e) {
            if (exists(file)) {
                throw e;
            }
        }
    }

    /** Makes the folder and those above it, unless they exist. */
    public void makeFolders(String folder) throws IOException {
        if (folder.equals("/") || isFolder(folder)) {
            return;
        }
        makeFolders(RemotePaths.parent(folder));
        try {
            run(() -> protocol.makeFolder(folder));
        } catch (FileSystemException e) {
            if (!isFolder(folder)) {
                throw e;
            }
        }
    }

    public void deleteIfEmpty(String folder) throws IOException {
        try {
            run(() -> protocol.deleteFolder(folder));
        } catch (FileSystemException fullOrGone) {
            // Either is as good.
        }
    }

    /** Whether the server still answers. */
    boolean isAlive() {
        try {
            run(protocol::ping);
        } catch (IOException e) {
            // A refusal is an answer too.
        }
        return open;
    }

    /** Closing may block as well, so it is not waited for. */
    void close() {
        if (open) {
            open = false;
            Thread closer = new Thread(() -> IOUtils.closeQuietly(protocol), "xiheader-disconnect");
            closer.setDaemon(true);
            closer.start();
        }
    }

    /** FTP has one reply for a file that is missing and for one that is forbidden. */
    private IOException explained(FileSystemException refusal, String file) throws IOException {
        return exists(file)
                ? new FileSystemException(file, null, refusal.getReason())
                : new NoSuchFileException(file, null, refusal.getReason());
    }

    private InputStream watched(InputStream stream) {
        return new ProxyInputStream(stream) {
            @Override
            protected void afterRead(int count) {
                lastProgress = System.nanoTime();
            }

            @Override
            public void close() {} // whoever opened it closes it
        };
    }

    private void run(Call call) throws IOException {
        ask(() -> {
            call.run();
            return true;
        });
    }

    private <R> R ask(IOSupplier<R> request) throws IOException {
        if (!open) {
            throw new IOException("The connection has ended");
        }
        lastProgress = System.nanoTime();
        Future<R> answer = threads.submit(request::get);
        try {
            return await(answer, limit, () -> lastProgress);
        } catch (IOException | RuntimeException e) {
            if (!(e instanceof FileSystemException)) {
                close();
            }
            throw e;
        }
    }

    /** Waits until the time limit has passed since the last progress. */
    static <R> R await(Future<R> answer, Duration limit, LongSupplier progress) throws IOException {
        try {
            for (long left = limit.toNanos();
                    left > 0;
                    left = progress.getAsLong() + limit.toNanos() - System.nanoTime()) {
                try {
                    return answer.get(left, TimeUnit.NANOSECONDS);
                } catch (TimeoutException e) {
                    // A transfer may have gone on meanwhile.
                }
            }
            throw new IOException("The server has not answered for " + limit.toMillis() + " ms");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The call was cancelled");
        } finally {
            answer.cancel(true);
        }
    }
}
