// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.internal.source.polling.PollOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.component.file.FileConstants;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/** Where a claimed file goes in the end: what the options {@code move}, {@code delete} and {@code moveFailed} say. */
final class Destinations {
    private final FileEndpoint endpoint;

    Destinations(FileEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    void archive(FolderEntry entry, Claim claim, Exchange exchange) throws IOException {
        if (endpoint.isDelete()) {
            claim.delete(entry.origin());
        } else {
            Path target = target(entry, endpoint.getMove(), FileConstants.DEFAULT_SUB_FOLDER, exchange);
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                target = inSubfolder(target, claim.id().normalized());
            }
            Files.move(entry.location(), withFolder(target), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    Path setAside(FolderEntry entry, Exchange exchange) throws IOException {
        Path kept = reserve(target(entry, endpoint.getMoveFailed(), PollOptions.FAILED, exchange));
        return Files.move(entry.location(), kept, StandardCopyOption.REPLACE_EXISTING);
    }

    /** Makes an empty file under this name or a numbered one, so that no earlier file is replaced. */
    static Path reserve(Path wanted) throws IOException {
        Path name = withFolder(wanted);
        for (int number = 2; ; number++) {
            try {
                return Files.createFile(name);
            } catch (FileAlreadyExistsException e) {
                name = FileNames.resolve(wanted.resolveSibling(""), FileNames.of(wanted) + "~" + number);
            }
        }
    }

    static Path inSubfolder(Path file, String subfolder) {
        return file.resolveSibling(subfolder).resolve(file.getFileName());
    }

    private static Path withFolder(Path file) throws IOException {
        Path folder = file.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return file;
    }

    private Path target(FolderEntry entry, @Nullable Expression option, String usual, Exchange exchange) {
        if (option == null) {
            return inSubfolder(entry.origin(), usual);
        }
        Exchange copy = ExchangeHelper.createCopy(exchange, true);
        entry.described().bindToExchange(copy);
        String path = option.evaluate(copy, String.class);
        // As in Camel, a relative path starts at the source's folder, whether it repeats that folder or not.
        String parent = entry.described().getParent() + File.separator;
        String root = endpoint.getConfiguration().getDirectory() + File.separator;
        return path.startsWith(parent)
                ? FileNames.resolve(entry.origin().resolveSibling(""), path.substring(parent.length()))
                : FileNames.resolve(
                        endpoint.getFile().toPath(), path.startsWith(root) ? path.substring(root.length()) : path);
    }
}
