// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.output;

import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** The folder that an import fills. No name leads out of it, and no file in it is replaced. */
public final class OutputFolder {
    private static final int MAX_NAME = 100;
    private static final Pattern DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private final Path root;
    private final Map<List<Object>, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /** Throws an {@link ImportException} if it holds anything, since that may be the user's work. */
    public OutputFolder(Path folder) throws IOException {
        if (Files.exists(folder) && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
            throw new ImportException(
                    folder + ": is not an empty folder. An import replaces nothing, so name a new one");
        }
        root = folder.toAbsolutePath().normalize();
    }

    /**
     * A path in a parent folder that any file system and any URI takes, and that no other thing has.
     *
     * @param identity equal for the uses that share one path
     */
    public String pathFor(String parent, String wanted, String ending, Object identity) {
        return names.computeIfAbsent(List.of(parent, ending, identity), absent -> {
            String plain = wanted.replaceAll("[^\\w.-]|^[.-]|\\.$", "_");
            plain = plain.substring(0, Math.min(plain.length(), MAX_NAME));
            String base =
                    parent + "/" + (plain.isEmpty() || DEVICE.matcher(plain).matches() ? "_" : "") + plain;
            String path = base + ending;
            for (int number = 2; !taken.add(path.toLowerCase(Locale.ROOT)); number++) {
                path = base + "_" + number + ending;
            }
            return path;
        });
    }

    public Path resolve(String path) {
        return root.resolve(path);
    }

    public void write(String path, String text) throws IOException {
        write("", path, text.getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Writes a file under a name of the export's choosing.
     *
     * @throws NotCarriedOver if that leads out of the parent, or is taken by a file with other content
     */
    public void write(String parent, String name, byte[] content) throws IOException {
        Path file = inside(resolve(parent), name);
        if (Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), content)) {
            return;
        }
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.write(file, content, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new NotCarriedOver("two of its files are called " + name);
        }
    }

    private static Path inside(Path parent, String name) {
        try {
            Path file = parent.resolve(name).normalize();
            if (file.startsWith(parent)
                    && !file.equals(parent)
                    && !Pattern.compile("[^/]{250}|\\p{Cc}").matcher(name).find()) {
                return file;
            }
        } catch (InvalidPathException e) {
            throw new NotCarriedOver("'" + name + "' is no file name on this system");
        }
        throw new NotCarriedOver("'" + name + "' is no name of a file in its folder");
    }

    /** Removes all that was written, so that a failed import leaves nothing that looks whole. */
    public void discard() throws IOException {
        if (Files.isDirectory(root)) {
            PathUtils.cleanDirectory(root.toRealPath());
        }
    }
}
