// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.routing.Sender;
import java.util.regex.Pattern;

/** Translates the sender channels of the File adapter, with FTP, and of the SFTP adapter. */
final class FileSenders {
    private static final String ATTRIBUTES = Pi.SYSTEM + "/File";

    /** How long a source waits by itself for a file to stay unchanged, in milliseconds. */
    private static final long SETTLING = 5000;

    private FileSenders() {}

    static Sender file(ChannelSettings settings, Sender sender, InterfaceName sent) {
        boolean local = FileLocation.prefix(settings).equals("file.");
        EndpointUri uri =
                FileLocation.ofFileAdapter(settings, settings.text(FileLocation.prefix(settings) + "sourceDir"));
        settings.ignore(
                "enableDynConfigSender",
                "dynConfig.*",
                "file\\.(type|encoding|retryInterval|addPayloadParams)",
                "xml\\..*",
                "file\\.conversionParameters",
                "advancedFileSources",
                "errorArchive.*",
                "file\\.archiveWithTimestamp",
                "file\\.(EnableDuplicateHandling|DuplicateMsgThreshold|DisableChannelOnDuplicate)");
        String mask = settings.text("file.sourceFileName");
        glob(
                uri,
                "antInclude",
                mask.isEmpty() ? settings.missing("mask", "The files to take, such as *.xml") : mask,
                mask.isEmpty());
        if (!settings.text("exclusionMask").isEmpty() && settings.isOn("advancedSourceFileSelection")) {
            glob(uri, "antExclude", settings.text("exclusionMask"), false);
        }
        if (settings.isOn("advancedSourceFileSelection")
                && !settings.table("advancedFileSources").isEmpty()) {
            settings.todo("the further folders in advancedFileSources each need a sender of their own");
        }
        switch (settings.text(FileLocation.prefix(settings) + "processingMode", "test")) {
            case "delete" -> uri.text("delete", "true");
            case "archive" -> archive(settings, uri, local);
            case "test" -> inPlace(settings, uri);
            default -> {
                inPlace(settings, uri);
                settings.todo("PI marks the files that it has taken, and here those would be taken again");
            }
        }
        if (settings.isOn("useErrorArchiveDir")) {
            uri.raw(
                    "moveFailed",
                    movedTo(
                            FileLocation.local(settings, settings.text("errorArchiveDir"), "errorFolder"),
                            settings.isOn("errorArchiveWithTimestamp", true)));
        }
        polling(
                uri,
                settings.number("file.pollInterval", 60) * 1000 + settings.number("file.pollIntervalMsecs", 0),
                settings.number("file.checkFileModification", 0),
                settings.text("file.processingOrder", "byName").equals("byName") ? "file:name" : "file:modified",
                settings.text("emptyFileHandling", "confirm").equals("process"));
        return settings.withQuality(
                sender.withSource(uri.toString(), sent, ""),
                settings.text("file.qualityOfService", "EO"),
                "file.queueName");
    }

    static Sender sftp(ChannelSettings settings, Sender sender, InterfaceName sent) {
        EndpointUri uri = FileLocation.ofSftpAdapter(settings, settings.text("fileDirectory"));
        settings.ignore(
                "asma\\.in(\\..*)?",
                "interv\\.(mon|tue|wed|thu|fri|sat|sun|start|end).*",
                "maxFileRestr\\..*",
                "msg\\.archive\\.path.*",
                "advancedFileSources",
                "attach\\.table",
                "breakFaulty");
        if (settings.isOn("asma.in")) {
            settings.expect("asma.in.namespace", Pattern.quote(ATTRIBUTES));
        }
        String pattern = settings.text("regFileName");
        if (pattern.isEmpty()) {
            uri.raw("include", settings.missing("mask", "A regular expression for the files to take"));
        } else if (!pattern.equals(".*")) {
            uri.text("include", "(?-i)" + pattern); // Camel's would ignore letter case
        }
        if (settings.isOn("msg.archive.sftp")) {
            settings.ignore("deleteFile");
            settings.todo("its archive " + settings.text("msg.archive.path.sftp")
                    + " is not carried over; add move=FOLDER to its endpoint in place of noop");
            inPlace(settings, uri);
        } else if (settings.isOn("deleteFile")) {
            uri.text("delete", "true");
        } else {
            inPlace(settings, uri);
        }
        String order = settings.text("processSeq");
        polling(
                uri,
                settings.number("interv.poll", 1) * 60_000,
                settings.number("modifyCheck", 0),
                (order.endsWith("desc") ? "reverse:" : "") + (order.contains("date") ? "file:modified" : "file:name"),
                settings.text("emptyFileHandling", "empty.process").equals("empty.process"));
        return settings.withQuality(
                sender.withSource(uri.toString(), sent, ""),
                settings.text("deliverySemantics", "eo"),
                "eoio.sequenceId");
    }

    private static void glob(EndpointUri uri, String option, String mask, boolean placeholder) {
        if (placeholder) {
            uri.raw(option, mask);
        } else if (mask.matches("(?s).*([,/\\\\]|\\*\\*).*")) {
            throw new NotCarriedOver("its file mask " + mask + " would mean something else here");
        } else {
            uri.text(option, mask);
        }
    }

    private static void inPlace(ChannelSettings settings, EndpointUri uri) {
        uri.text("noop", "true");
        settings.notes.put(Gap.IN_PLACE, "");
    }

    private static void archive(ChannelSettings settings, EndpointUri uri, boolean local) {
        if (local) {
            uri.raw(
                    "move",
                    movedTo(
                            FileLocation.local(settings, settings.text("file.archiveDir"), "archive"),
                            settings.isOn("file.archiveWithTimestamp")));
        } else {
            settings.todo("its archive is not carried over; add move=FOLDER to its endpoint in place of noop");
            inPlace(settings, uri);
        }
    }

    private static String movedTo(String folder, boolean stamped) {
        return folder + (stamped ? "/${date:now:yyyyMMdd-HHmmss-SSS}_" : "/") + "${file:onlyname}";
    }

    private static void polling(EndpointUri uri, long delay, long settling, String order, boolean takesEmptyFiles) {
        uri.text("delay", String.valueOf(Math.max(delay, 1))).text("sortBy", order);
        if (settling > SETTLING) {
            uri.text("readLockMinAge", String.valueOf(settling));
        }
        if (!takesEmptyFiles) {
            uri.raw("filterFile", "${file:size} > 0");
        }
    }
}
