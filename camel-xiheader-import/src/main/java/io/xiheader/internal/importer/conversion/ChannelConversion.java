// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.conversion;

import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.export.ExportDocuments;
import io.xiheader.internal.importer.export.ExportFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The content conversion of one of PI's channels.
 *
 * @param sender whether the channel reads text, and does not write it
 */
public record ChannelConversion(String channel, boolean sender, ConversionTranslator.Result result) {
    /** Those of the channels in any kind of export. Throws an {@link ImportException} if it cannot be read. */
    public static List<ChannelConversion> readAll(Path export) throws IOException {
        try (Directory directory = new Directory()) {
            ImportReport report = new ImportReport();
            new ExportFiles(new ExportDocuments(directory, report, () -> {}), report).read(List.of(export));
            return directory.channels.all().stream()
                    .map(ChannelConversion::of)
                    .flatMap(Optional::stream)
                    .toList();
        }
    }

    /** Empty if the channel converts nothing. */
    public static Optional<ChannelConversion> of(Channel channel) {
        return channel.protocol().equals("FileCSV")
                ? Optional.of(new ChannelConversion(
                        channel.key().name(),
                        channel.sender(),
                        ConversionTranslator.translate(channel.sender(), channel::attribute, channel.conversionRows())))
                : Optional.empty();
    }
}
