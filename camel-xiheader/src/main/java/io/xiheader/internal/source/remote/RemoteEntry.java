// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.remote;

import io.xiheader.header.MessageId;
import io.xiheader.internal.remote.RemoteConnection;
import io.xiheader.internal.remote.RemotePaths;
import io.xiheader.internal.remote.RemoteServer;
import io.xiheader.internal.remote.RemoteStat;
import io.xiheader.internal.source.polling.Looks;
import io.xiheader.internal.source.polling.PollOptions;
import io.xiheader.internal.source.polling.PolledFile;
import io.xiheader.internal.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.FileTime;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.camel.component.file.GenericFile;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * A file that a listing of a server found.
 *
 * @param origin the absolute path at which its writer put it
 * @param checksum of the bytes that were read last
 */
record RemoteEntry(
        RemoteServer server,
        RemoteConnection connection,
        String origin,
        @Override @Nullable MessageId claimId,
        @Override Looks<String>.Look look,
        @Override GenericFile<Object> described,
        CRC32 checksum)
        implements PolledFile {

    RemoteEntry in(MessageId claim) {
        return new RemoteEntry(server, connection, origin, claim, look, described, checksum);
    }

    String location() {
        return claimId == null ? origin : inSubfolder(PollOptions.CLAIMED + "/" + claimId.normalized());
    }

    String inSubfolder(String subfolder) {
        return RemotePaths.resolve(folder(), subfolder + "/" + name());
    }

    @Override
    public String name() {
        return RemotePaths.name(origin);
    }

    @Override
    public String folder() {
        return RemotePaths.parent(origin);
    }

    @Override
    public String host() {
        return server.host();
    }

    @Override
    public String place() {
        return server + origin;
    }

    @Override
    public <R> R read(IOFunction<InputStream, R> reader) throws IOException {
        checksum.reset();
        return connection.read(location(), in -> reader.apply(new CheckedInputStream(in, checksum)));
    }

    @Override
    public boolean isUnchanged() throws IOException {
        RemoteStat now = connection.stat(location()).orElseThrow(() -> new NoSuchFileException(location()));
        return now.size() == stamp().size()
                && (now.modified() == RemoteStat.UNKNOWN
                        || now.modified() == stamp().modified().toMillis());
    }

    @Override
    public FileTime written() throws IOException {
        return connection.exactTime(location()).map(FileTime::from).orElse(stamp().modified());
    }

    /** A file that is listed but cannot be looked at must not pass for one that another node took. */
    @Override
    public boolean isStillThere() {
        try {
            return connection.list(RemotePaths.parent(location())).stream()
                    .anyMatch(each -> each.name().equals(name()));
        } catch (IOException e) {
            return !(e instanceof NoSuchFileException);
        }
    }

    @Override
    public String toString() {
        return Printable.whole(place());
    }
}
