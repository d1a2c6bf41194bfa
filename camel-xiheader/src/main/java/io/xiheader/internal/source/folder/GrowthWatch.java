// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.folder;

import io.xiheader.header.XiHeader;
import io.xiheader.internal.source.polling.GrownFiles;
import io.xiheader.internal.source.polling.PollOptions;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.camel.CamelContext;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reports a file whose writer went on after it was taken. The latest files are kept open for a while, which shows their
 * size and saves their bytes even if they have been deleted.
 */
final class GrowthWatch {
    private static final Logger LOG = LoggerFactory.getLogger(GrowthWatch.class);
    private static final Duration WATCH_TIME = Duration.ofMinutes(5);
    private static final int MAX_OPEN_FILES = 256;

    private final CamelContext context;
    private final Duration quietTime;
    private final Deque<Watched> files = new ArrayDeque<>();

    GrowthWatch(CamelContext context, Duration quietTime) {
        this.context = context;
        this.quietTime = quietTime;
    }

    synchronized void add(FolderEntry entry, XiHeader header) throws IOException {
        files.add(new Watched(entry, header));
        if (files.size() > MAX_OPEN_FILES) {
            files.remove().check(true);
        }
    }

    synchronized void check() {
        files.removeIf(file -> file.check(false));
    }

    synchronized void end() {
        files.removeIf(file -> file.check(true));
    }

    private final class Watched {
        private final FolderEntry entry;
        private final XiHeader header;
        private final FileChannel channel;
        private long reportedSize;
        private long size;
        private long since = System.nanoTime();

        Watched(FolderEntry entry, XiHeader header) throws IOException {
            this.entry = entry;
            this.header = header;
            this.channel = FileChannel.open(entry.content());
            this.size = entry.stamp().size();
            this.reportedSize = size;
        }

        /** Returns whether the watch is over. */
        boolean check(boolean last) {
            boolean over = true;
            try {
                long now = channel.size();
                if (now != size) {
                    size = now;
                    since = System.nanoTime();
                }
                long unchanged = System.nanoTime() - since;
                if (size > reportedSize && (last || unchanged >= quietTime.toNanos())) {
                    reportedSize = size;
                    GrownFiles.report(context, entry, header, size, keep());
                }
                over = last || (size <= reportedSize && unchanged >= WATCH_TIME.toNanos());
            } catch (IOException e) {
                LOG.debug("{} can be watched no longer", entry, e); // on a share, another host may have deleted it
            }
            if (over) {
                IOUtils.closeQuietly(channel);
            }
            return over;
        }

        private String keep() {
            try {
                Path kept = Destinations.reserve(Destinations.inSubfolder(entry.origin(), PollOptions.FAILED));
                Files.copy(Channels.newInputStream(channel.position(0)), kept, StandardCopyOption.REPLACE_EXISTING);
                return "the whole file is kept as " + FileNames.printable(kept);
            } catch (IOException e) {
                return "no copy could be kept: " + e;
            }
        }
    }
}
