// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.output.EndpointUri;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Translates the receiver channels of the File adapter, with FTP, and of the SFTP adapter. */
final class FileReceivers {
    private static final Pattern VARIABLE = Pattern.compile("%([^%]+)%");
    private static final Pattern HEADER_FIELD =
            Pattern.compile("message:((sender|receiver)_(party|service)|interface_(name|namespace)|message_id(_hex)?)");

    private FileReceivers() {}

    static Receiver file(ChannelSettings settings, String name) {
        String prefix = FileLocation.prefix(settings);
        List<String> attributes = obeyedAttributes(settings);
        boolean dynamic = attributes.contains("Directory");
        // From its first variable on, a folder is part of the file's name.
        String[] folder = settings.text(prefix + "targetDir").split("[/\\\\](?=[^/\\\\]*%)", 2);
        String below = dynamic || folder.length == 1
                ? ""
                : folder[1].replace('\\', '/').replaceFirst("/?$", "/");
        // PI writes wherever a message says, and the channel's own folder is then often a dummy.
        EndpointUri uri = FileLocation.ofFileAdapter(
                settings,
                dynamic
                        ? settings.missing("folder", "The folder in or below which each message's Directory must lie")
                        : FileLocation.folder(settings, folder[0], "folder"));
        // Files are always written under a temporary name first.
        settings.ignore(
                "file\\.(counter.*|writeDirectly|type|encoding|recordsetStructure|conversionParameters)",
                "file\\.varSubstitution(Params|DisableSecurity)",
                "tempFileNameScheme",
                "maximumConcurrency",
                "dynConfig.*");
        settings.expect("emptyMessageHandling", "process");
        if (!settings.isOn("createTargetDirectory", true)) {
            uri.text("autoCreate", "false");
        }
        String mode = settings.text(prefix + "writeMode", "addTimeStamp");
        if (mode.equals("create") && settings.isOn(prefix + "overwrite", prefix.equals("file."))) {
            mode = "overwrite";
        }
        Variables variables = new Variables();
        Receiver receiver = variables.addTo(Receiver.of(name, uri.toString())
                .with(ReceiverOption.FILE_NAME, substituted(settings, below, variables) + fileName(settings, variables))
                .with(ReceiverOption.FILE_MODE, mode)
                .with(ReceiverOption.DROP_ATTACHMENTS, "drop"));
        if (mode.equals("addCounter")) {
            settings.expect("file.counterStep", "1");
            settings.expect("file.counterMode", "immediately");
            receiver = receiver.with(
                    ReceiverOption.COUNTER,
                    settings.text("file.counterSeparator") + settings.text("file.counterFormat", "00000"));
        }
        return attributes.isEmpty() ? receiver : receiver.with(ReceiverOption.ATTRIBUTES, String.join(",", attributes));
    }

    /**
     * No export at hand shows this channel's settings beyond those that it shares with a sender. So only a folder and a
     * plain name are read, and any switch that would change the name is a todo.
     */
    static Receiver sftp(ChannelSettings settings, String name) {
        String folder = settings.text("filePath");
        return Receiver.of(name, FileLocation.ofSftpAdapter(settings, folder).toString())
                .with(ReceiverOption.FILE_NAME, fixedName(settings, settings.text("fileName"), new Variables()))
                .with(ReceiverOption.DROP_ATTACHMENTS, "drop");
    }

    /** Apart from FileName, which becomes a variable. */
    private static List<String> obeyedAttributes(ChannelSettings settings) {
        List<String> attributes = new ArrayList<>();
        if (!settings.isOn("enableDynConfigReceiver")) {
            return attributes;
        }
        if (settings.isOn("dynConfigDirectory")) {
            settings.expect("dynConfigFailOnMissingProperties", "1");
            attributes.add("Directory");
        }
        boolean typed = settings.isOn("dynConfigFileType");
        if (typed) {
            attributes.add("FileType");
        }
        // A binary file has no encoding.
        if (settings.isOn("dynConfigFileEncoding")
                && (typed
                        || settings.text("file.type").equals("txt")
                        || settings.channel.protocol().equals("FileCSV"))) {
            attributes.add("FileEncoding");
        }
        return attributes;
    }

    private static String fileName(ChannelSettings settings, Variables variables) {
        String name = settings.text("file.targetFileName");
        if (settings.isOn("enableDynConfigReceiver") && settings.isOn("dynConfigFileName", true)) {
            settings.expect("dynConfigFailOnMissingProperties", "1");
            return "%" + variables.add("SourceFileName", "attribute:File/FileName") + "%";
        }
        return fixedName(settings, name, variables);
    }

    private static String fixedName(ChannelSettings settings, String name, Variables variables) {
        if (name.isEmpty()) {
            settings.todo("the export lacks the name of its files; write it as the receiver's fileName");
            return "unnamed";
        }
        if (name.matches("(?s).*[/\\\\].*")) {
            throw new NotCarriedOver("its file name has a folder in it");
        }
        return substituted(settings, name, variables);
    }

    private static String substituted(ChannelSettings settings, String text, Variables variables) {
        if (!settings.isOn("file.varSubstitution") && text.contains("%")) {
            throw new NotCarriedOver("its file name has a %, which marks variables here");
        }
        return Variables.replace(text, VARIABLE, name -> "%" + variable(settings, name, variables) + "%");
    }

    private static String variable(ChannelSettings settings, String name, Variables variables) {
        String reference = settings.table("file.varSubstitutionParams").stream()
                .filter(row ->
                        row.values().stream().anyMatch(cell -> cell.strip().equals(name)))
                .flatMap(row -> row.values().stream().map(String::strip))
                .filter(cell -> cell.matches("(message|payload):.*"))
                .findFirst()
                .orElse("");
        if (HEADER_FIELD.matcher(reference).matches()) {
            return variables.add(name, reference);
        }
        if (!reference.matches("payload:[\\w.-]+,\\d+(,[\\w.-]+,\\d+)*")) {
            throw new NotCarriedOver("its variable " + name + " is not understood");
        }
        // Pairs of a name and a position. The names have no namespace.
        return variables.add(
                name,
                reference
                        .substring("payload:".length())
                        .replaceAll("([\\w.-]+),(\\d+),?", "/*[local-name()='$1'][$2]"));
    }
}
