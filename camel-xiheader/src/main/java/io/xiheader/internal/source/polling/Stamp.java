// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** What one look at a file shows. Its time is from another clock, and so is only compared with other stamps. */
public record Stamp(long size, FileTime modified) {
    public static Stamp of(BasicFileAttributes attributes) {
        return new Stamp(attributes.size(), attributes.lastModifiedTime());
    }

    public static Stamp of(Path file) throws IOException {
        return of(Files.readAttributes(file, BasicFileAttributes.class));
    }
}
