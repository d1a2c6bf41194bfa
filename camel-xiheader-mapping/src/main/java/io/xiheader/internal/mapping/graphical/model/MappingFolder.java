// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.model;

import io.xiheader.internal.mapping.MappingResource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a mapping's schemas and libraries by their file names: in its own folder, or in the folders beside it. */
public final class MappingFolder {
    private final MappingResource mapping;

    public MappingFolder(MappingResource mapping) {
        this.mapping = mapping;
    }

    /**
     * The first file of one of these names.
     *
     * @param likelyFolder the one beside the mapping's to try first; may be empty
     */
    public Optional<MappingResource> find(List<String> names, String likelyFolder) throws IOException {
        Optional<MappingResource> own = findIn("", names);
        if (own.isPresent()) {
            return own;
        }
        for (String folder : neighbours(likelyFolder)) {
            Optional<MappingResource> found = findIn("../" + folder + "/", names);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Optional<MappingResource> findIn(String folder, List<String> names) {
        return names.stream()
                .map(name -> mapping.resolve(folder + name))
                .filter(MappingFolder::exists)
                .findFirst();
    }

    /** Folders on the class path cannot be listed, so the usual ones are tried there. */
    private Set<String> neighbours(String likelyFolder) throws IOException {
        Set<String> folders = new LinkedHashSet<>(List.of(likelyFolder, "xsd", "wsdl"));
        folders.removeAll(List.of("", ".", ".."));
        Path above = mapping.file().map(Path::getParent).map(Path::getParent).orElse(null);
        if (above != null && Files.isReadable(above)) {
            try (Stream<Path> entries = Files.list(above)) {
                entries.filter(Files::isDirectory)
                        .sorted()
                        .forEach(each -> folders.add(each.toFile().getName()));
            }
        }
        return folders;
    }

    public static boolean exists(MappingResource resource) {
        if (resource.file().isPresent()) {
            return Files.isRegularFile(resource.file().get());
        }
        try {
            resource.read();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
