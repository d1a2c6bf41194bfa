// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Pi;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.routing.Sender;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Translates the sender channels of the File adapter, with FTP, and of the SFTP adapter. */
final class FileSenders {
    private static final String ATTRIBUTES = Pi.SYSTEM + "/File";

    /** How long a source waits by itself for a file to stay unchanged, in milliseconds. */
    private static final long SETTLING = 5000;

    /** The files that a channel takes from one folder. The number tells the placeholders of further folders apart. */
    private record Selection(String folder, String mask, String excluded, String number) {}

    private FileSenders() {}

    /** One source for each of its folders. */
    static List<Sender> file(ChannelSettings settings, Sender sender, InterfaceName sent) {
        boolean advanced = settings.isOn("advancedSourceFileSelection");
        String excluded = settings.text("exclusionMask");
        List<Selection> selections = new ArrayList<>();
        selections.add(new Selection(
                settings.text(FileLocation.prefix(settings) + "sourceDir"),
                settings.text("file.sourceFileName"),
                advanced ? excluded : "",
                ""));
        if (advanced) {
            for (Map<String, String> row : settings.table("advancedFileSources")) {
                selections.add(new Selection(
                        row.getOrDefault("advancedSourceDir", "").strip(),
                        row.getOrDefault("advancedSourceFileMask", "").strip(),
                        row.getOrDefault("advancedSourceExclusionMask", "").strip(),
                        String.valueOf(selections.size() + 1)));
            }
        }
        return selections.stream()
                .map(selection -> settings.withQuality(
                        sender.withSource(source(settings, selection).toString(), sent, ""),
                        settings.text("file.qualityOfService", "EO"),
                        "file.queueName"))
                .toList();
    }

    private static EndpointUri source(ChannelSettings settings, Selection selection) {
        EndpointUri uri = FileLocation.ofFileAdapter(
                settings, FileLocation.folder(settings, selection.folder(), "folder" + selection.number()));
        settings.ignore(
                "enableDynConfigSender",
                "dynConfig.*",
                "file\\.(type|encoding|retryInterval|addPayloadParams)",
                "xml\\..*",
                "file\\.conversionParameters",
                "advancedFileSources",
                "errorArchive.*",
                "ftp\\.archiveOnFtpServer",
                "file\\.archiveWithTimestamp",
                "file\\.(EnableDuplicateHandling|DuplicateMsgThreshold|DisableChannelOnDuplicate)");
        String mask = selection.mask();
        glob(
                uri,
                "antInclude",
                mask.isEmpty()
                        ? settings.missing("mask" + selection.number(), "The files to take, such as *.xml")
                        : mask,
                mask.isEmpty());
        if (!selection.excluded().isEmpty()) {
            glob(uri, "antExclude", selection.excluded(), false);
        }
        switch (settings.text(FileLocation.prefix(settings) + "processingMode", "test")) {
            case "delete" -> uri.text("delete", "true");
            case "archive" ->
                archive(settings, "file.archiveDir", "archive")
                        .ifPresentOrElse(
                                folder -> uri.raw("move", movedTo(folder, settings.isOn("file.archiveWithTimestamp"))),
                                () -> inPlace(settings, uri));
            case "test" -> inPlace(settings, uri);
            default -> {
                inPlace(settings, uri);
                settings.todo("PI marks the files that it has taken, and here those would be taken again");
            }
        }
        if (settings.isOn("useErrorArchiveDir")) {
            archive(settings, "errorArchiveDir", "errorFolder")
                    .ifPresent(folder ->
                            uri.raw("moveFailed", movedTo(folder, settings.isOn("errorArchiveWithTimestamp", true))));
        }
        polling(
                uri,
                settings.number("file.pollInterval", 60) * 1000 + settings.number("file.pollIntervalMsecs", 0),
                settings.number("file.checkFileModification", 0),
                settings.text("file.processingOrder", "byName").equals("byName") ? "file:name" : "file:modified",
                settings.text("emptyFileHandling", "confirm").equals("process"));
        return uri;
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
            sftpArchive(settings, uri);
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

    /** The folder that this setting names; empty, and a todo, if the source cannot reach it. */
    private static Optional<String> archive(ChannelSettings settings, String setting, String key) {
        String folder = settings.text(setting);
        if (FileLocation.prefix(settings).equals("file.")) {
            return Optional.of(FileLocation.local(settings, folder, key));
        }
        // In any other mode, this switch is one that stayed behind.
        if (settings.text("ftp.processingMode").equals("archive") && settings.isOn("ftp.archiveOnFtpServer")) {
            return Optional.of(FileLocation.onServer(settings, folder, key));
        }
        settings.todo("its archive " + folder + " is on PI's server, but a source moves files only on its own server");
        return Optional.empty();
    }

    private static void sftpArchive(ChannelSettings settings, EndpointUri uri) {
        String folder = settings.text("msg.archive.path.sftp");
        boolean deletes = settings.isOn("deleteFile");
        if (deletes && !folder.contains("%")) {
            uri.raw("move", movedTo(FileLocation.onServer(settings, folder, "archive"), false));
            return;
        }
        settings.todo("its archive " + folder + (deletes ? " has variables" : " holds copies of files that stay")
                + "; add move=FOLDER to its endpoint in place of noop");
        inPlace(settings, uri);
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
