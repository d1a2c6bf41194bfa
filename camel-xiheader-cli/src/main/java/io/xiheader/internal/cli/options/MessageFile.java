// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import io.xiheader.content.Content;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.format.SavedMessage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The file that holds the message which a command is about. */
public final class MessageFile {
    @Parameters(index = "0", paramLabel = "FILE", description = "An XI message, a capture of one, or -HDR data.")
    public Path path;

    @Option(names = "--content-type", paramLabel = "T", description = "The Content-Type that the message came with.")
    @Nullable
    String contentType;

    public MessageFile() {}

    public MessageFile(Path path, @Nullable String contentType) {
        this.path = path;
        this.contentType = contentType;
    }

    public SavedMessage read(Spool spool) throws IOException {
        return load(spool, data -> SavedMessage.read(data, contentType, spool));
    }

    public SavedMessage inspect(Spool spool) throws IOException {
        return load(spool, data -> SavedMessage.inspect(data, contentType, spool));
    }

    public BadInputException badInput(String reason) {
        return new BadInputException(path + ": " + reason);
    }

    private SavedMessage load(Spool spool, IOFunction<Content, SavedMessage> reading) throws IOException {
        try (InputStream in = InputFiles.open(path)) {
            return reading.apply(spool.add(in)); // a pipe can be read only once
        } catch (IllegalArgumentException e) {
            throw new BadInputException(path + ": " + e.getMessage(), e);
        }
    }
}
