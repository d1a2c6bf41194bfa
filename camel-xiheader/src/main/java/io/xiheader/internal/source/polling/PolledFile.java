// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import io.xiheader.header.MessageId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.attribute.FileTime;
import org.apache.camel.component.file.GenericFile;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** A file that a listing found. Its {@code toString()} is fit for the log. */
public interface PolledFile {
    String name();

    /** The folder that its writer put it in. */
    String folder();

    /** Empty for a file on a disk. */
    default String host() {
        return "";
    }

    /** Tells its place from that of any other file. The id of a file that is read in place depends on it. */
    String place();

    /** The id of the claim that holds it; null while it is where its writer put it. */
    @Nullable
    MessageId claimId();

    Looks<?>.Look look();

    /** The file where its writer put it, as Camel's filters, expressions and headers see it. */
    GenericFile<?> described();

    <R> R read(IOFunction<InputStream, R> reader) throws IOException;

    /** Throws {@link java.nio.file.NoSuchFileException} if it is gone. */
    boolean isUnchanged() throws IOException;

    boolean isStillThere();

    /** When it was written. Unlike the stamp's time, this is the same however old the file gets. */
    default FileTime written() throws IOException {
        return stamp().modified();
    }

    default Stamp stamp() {
        return look().stamp;
    }
}
