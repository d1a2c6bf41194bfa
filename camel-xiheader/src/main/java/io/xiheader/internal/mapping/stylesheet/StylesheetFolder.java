// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.stylesheet;

import io.xiheader.internal.mapping.MappingResource;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** The bounds of what a stylesheet may read. */
final class StylesheetFolder {
    private StylesheetFolder() {}

    /** Whether a file lies in the folder of the main stylesheet or below it, also once links are followed. */
    static boolean holds(MappingResource main, URI uri) {
        Optional<Path> own = main.file();
        if (own.isEmpty()) {
            String folder = main.uri().toString().replaceFirst("[^/]*$", "");
            return !folder.isEmpty()
                    && uri.toString().startsWith(folder)
                    && !uri.getSchemeSpecificPart()
                            .substring(main.uri().getSchemeSpecificPart().lastIndexOf('/'))
                            .contains("..");
        }
        try {
            Path folder = Objects.requireNonNull(own.get().getParent());
            Path file = main.at(uri).file().map(Path::normalize).orElse(null);
            return file != null
                    && file.startsWith(folder)
                    && (Files.notExists(file) || file.toRealPath().startsWith(folder.toRealPath()));
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }
}
