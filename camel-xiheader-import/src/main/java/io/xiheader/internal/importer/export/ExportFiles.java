// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.content.Content;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportReport;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the XML documents in files, folders, zip archives and transport files. */
public final class ExportFiles {
    private static final int HEAD = 4096;
    private static final int MAX_NESTING = 3;
    private static final long MAX_UNPACKED = 4L << 30;
    private static final int MAX_OBJECT = 64 << 20;
    /** What precedes each segment of a transport file, and the length of the catalog's offset at its end. */
    private static final int FRAME = 8;

    /** Blanks, after UTF-8's byte order mark if there is one. */
    private static final Pattern LEADING_BLANKS = Pattern.compile("(?:\\xEF\\xBB\\xBF)?\\s+");

    private final ExportDocuments documents;
    private final ImportReport report;
    private final List<String> errors = new ArrayList<>();
    private long unpacked;

    public ExportFiles(ExportDocuments documents, ImportReport report) {
        this.documents = documents;
        this.report = report;
    }

    /**
     * Reads them all. A file that was named must be an export; one that was found in a folder or archive may be anything.
     *
     * @throws ImportException with every file that cannot be read
     */
    public void read(List<Path> paths) throws IOException {
        for (Path path : paths) {
            if (!Files.isDirectory(path)) {
                file(path, true);
                continue;
            }
            try (Stream<Path> found = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : found.filter(Files::isRegularFile).sorted().toList()) {
                    if (!isHidden(path.relativize(file).toString())) {
                        file(file, false);
                    }
                }
            }
        }
        if (!errors.isEmpty()) {
            throw new ImportException(String.join("\n", errors));
        }
    }

    private void file(Path path, boolean named) throws IOException {
        try (Spool spool = new Spool();
                InputStream in = Files.newInputStream(path)) {
            // A pipe can be read only once.
            content(Files.isRegularFile(path) ? Content.of(path) : spool.add(in), path.toString(), named, 0);
        }
    }

    private void content(Content content, String name, boolean named, int nesting) throws IOException {
        try (InputStream in = new BufferedInputStream(content.open())) {
            in.mark(HEAD);
            byte[] head = in.readNBytes(HEAD);
            in.reset();
            String text = FileTypeGuess.text(head);
            if (text.startsWith("PK\3\4") || text.startsWith("PK\5\6")) {
                archive(in, name, nesting);
            } else if (name.toLowerCase(Locale.ROOT).endsWith(".tpt")) {
                transport(content, name);
            } else {
                Optional<String> other = FileTypeGuess.ofOther(text);
                if (other.isPresent()) {
                    throw new NoExportException(other.get());
                }
                documents.read(() -> afterBlanks(content, head), name);
            }
        } catch (NoExportException e) {
            if (named) {
                errors.add(name + ": " + e.getMessage());
            } else {
                report.add(Gap.SKIPPED_FILE, name, String.valueOf(e.getMessage()));
            }
        } catch (ImportException e) {
            errors.add(name + ": " + e.getMessage());
        } catch (ZipException | EOFException e) {
            errors.add(name + ": the archive is damaged or cut off (" + e.getMessage() + ")");
        }
    }

    // A response that was pasted from a browser often starts with an empty line, which XML forbids.
    private static InputStream afterBlanks(Content content, byte[] head) throws IOException {
        Matcher blanks = LEADING_BLANKS.matcher(new String(head, StandardCharsets.ISO_8859_1));
        InputStream in = content.open();
        in.skipNBytes(blanks.lookingAt() ? blanks.end() : 0);
        return in;
    }

    private void archive(InputStream in, String name, int nesting) throws IOException {
        if (nesting == MAX_NESTING) {
            throw new ImportException("archives are nested more than " + MAX_NESTING + " deep; unpack them first");
        }
        try (Spool spool = new Spool()) {
            Path copy = spool.newFile();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            // ISO-8859-1 decodes any name that is not marked as UTF-8. A wrong letter shows only in the report.
            try (ZipFile zip = new ZipFile(copy.toFile(), StandardCharsets.ISO_8859_1)) {
                List<? extends ZipEntry> entries = zip.stream()
                        .filter(entry -> !entry.isDirectory() && !isHidden(entry.getName()))
                        .filter(entry -> !entry.getName().equals("Metadata.properties"))
                        .sorted(Comparator.comparing(ZipEntry::getName))
                        .toList();
                if (entries.stream().anyMatch(entry -> entry.getName().equals("[Content_Types].xml"))) {
                    throw new NoExportException("an Office document");
                }
                for (ZipEntry entry : entries) {
                    unpacked += Math.min(entry.getSize(), MAX_UNPACKED + 1);
                }
                if (unpacked > MAX_UNPACKED) {
                    throw new ImportException(
                            "the archives unpack to more than " + (MAX_UNPACKED >> 30) + " GB; unpack them first");
                }
                for (ZipEntry entry : entries) {
                    entry(zip, entry, name + "!" + entry.getName(), nesting + 1);
                }
            }
        }
    }

    private void entry(ZipFile zip, ZipEntry entry, String name, int nesting) throws IOException {
        try (Spool spool = new Spool();
                InputStream in = zip.getInputStream(entry)) {
            content(
                    spool.add(BoundedInputStream.builder()
                            .setInputStream(in)
                            .setMaxCount(entry.getSize())
                            .get()),
                    name,
                    false,
                    nesting);
        }
    }

    /** The last eight bytes give the offset of a catalog, which lists where each object lies. */
    private void transport(Content content, String name) throws IOException {
        SortedMap<Long, Long> segments;
        long size = TransportData.sizeOf(content.size());
        try (InputStream end = new TransportData(content.open());
                InputStream catalog = new TransportData(content.open())) {
            end.skipNBytes(size - FRAME);
            long offset =
                    size < FRAME ? -1 : ByteBuffer.wrap(end.readNBytes(FRAME)).getLong();
            if (offset < 0 || offset > size - 2 * FRAME) {
                throw damaged(null);
            }
            catalog.skipNBytes(offset + FRAME);
            byte[] bytes = catalog.readNBytes((int) Math.min(size - offset - 2 * FRAME, MAX_OBJECT));
            segments = documents.catalog(new ByteArrayInputStream(bytes));
        } catch (XMLStreamException | NumberFormatException | NoSuchElementException e) {
            throw damaged(e);
        }
        try (InputStream in = new TransportData(content.open())) {
            long position = 0;
            for (Map.Entry<Long, Long> segment : segments.entrySet()) {
                long length = segment.getValue() - FRAME;
                if (segment.getKey() < position
                        || length < 0
                        || length > MAX_OBJECT
                        || segment.getKey() > size - length) {
                    throw damaged(null);
                }
                in.skipNBytes(segment.getKey() + FRAME - position);
                byte[] object = in.readNBytes((int) length);
                documents.read(() -> new ByteArrayInputStream(object), name);
                position = segment.getKey() + segment.getValue();
            }
        }
    }

    private static ImportException damaged(@Nullable Exception cause) {
        return new ImportException("the transport file is damaged or cut off: its catalog cannot be followed", cause);
    }

    private static boolean isHidden(String path) {
        return path.matches("(?s)(.*[/\\\\])?(\\.[^./\\\\]|__MACOSX).*");
    }
}
