// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.channels;

import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.output.EndpointUri;
import java.util.Map;

/** Where a channel of the File or the SFTP adapter has its files. */
final class FileLocation {
    private FileLocation() {}

    /** What the names of the File adapter's settings start with. */
    static String prefix(ChannelSettings settings) {
        return settings.channel.transport().equals("FTP") ? "ftp." : "file.";
    }

    /** The folder of an endpoint of the File adapter. If it must be filled in, it goes by this key. */
    static String folder(ChannelSettings settings, String folder, String key) {
        boolean local = prefix(settings).equals("file.");
        return local && settings.share.isEmpty() ? local(settings, folder, key) : remoteOrShared(settings, folder, key);
    }

    private static String remoteOrShared(ChannelSettings settings, String folder, String key) {
        if (!settings.share.isEmpty()) {
            // Two sources on one folder would take each other's files.
            return settings.missing(
                    settings.share + "." + key,
                    "A folder for the files of " + settings.share + " alone, since several configurations share "
                            + (folder.isEmpty() ? "one" : folder) + " in PI");
        }
        return folder.isEmpty()
                ? settings.missing(key, "The folder on the server")
                : EndpointUri.folder(folder, "folder");
    }

    /** Where a source moves files on its server. Here a relative folder would start at the source's, and not at the login's home. */
    static String onServer(ChannelSettings settings, String folder, String key) {
        return folder.startsWith("/")
                ? EndpointUri.folder(folder, "folder")
                : settings.missing(
                        key, "The absolute path of the server's folder" + (folder.isEmpty() ? "" : " " + folder));
    }

    /** The folder must be a checked text or a placeholder. */
    static EndpointUri ofFileAdapter(ChannelSettings settings, String folder) {
        // Each transport has its own settings, and those of the other stay behind.
        settings.ignore(
                "(file|ftp)\\.(source|target)Dir",
                "(file|ftp)\\.(processingMode|writeMode|overwrite|archiveDir)",
                "file\\.(preprocess\\.)?execute(Timeout|TerminateAfterTimeout)",
                "file\\.advanced",
                "chunkSize");
        for (Map<String, String> row : settings.table("file.addParameterParams")) {
            String name = row.getOrDefault("file.addParameterParamName", "").strip();
            if (settings.isOn("file.advanced") && !name.equalsIgnoreCase("messageLog")) {
                settings.todo("its additional parameter " + name + " is not carried over");
            }
        }
        if (prefix(settings).equals("file.")) {
            settings.ignore("ftp\\..*");
            return new EndpointUri("file:" + folder);
        }
        settings.ignore("ftp\\.(connection|timeout|user|password|ftpproxytype|security\\.commandorder|putSafe)");
        String security = settings.text("ftp.security", "none");
        EndpointUri uri = remote(
                settings,
                security.equals("none") ? "ftp" : "ftps",
                settings.text("ftp.host"),
                settings.text("ftp.port", "21"),
                folder);
        if (!settings.isOn("ftp.anonymous", true)) {
            settings.login(uri, settings.text("ftp.user"), "username", "password");
        }
        if (security.equals("ftps_control")) {
            uri.text("execProt", "C");
        }
        if (!settings.text("ftp.dataConnectionMode", "passive").equals("passive")) {
            uri.text("passiveMode", "false");
        }
        return settings.text("ftp.transferMode", "bin").equals("bin") ? uri : uri.text("binary", "false");
    }

    static EndpointUri ofSftpAdapter(ChannelSettings settings, String folder) {
        settings.ignore("timeout", "proxy\\..*", "ignoreCDErrors", "sftp\\.advanced", "storagelocation", "chunkSize");
        settings.expect("proxy", "noProxy");
        EndpointUri uri = remote(
                settings,
                "sftp",
                settings.text("serverhost"),
                settings.text("serverport"),
                remoteOrShared(settings, folder, "folder"));
        if (settings.text("authMethod", "authPassword").equals("authPassword")) {
            settings.login(uri, settings.text("userName"), "username", "password");
        } else {
            settings.ignore("(?i).*(keystore|privateKey).*");
            settings.user(uri, settings.text("userName"), "username")
                    .raw("privateKeyFile", settings.missing("key", "The file with the private key"));
        }
        String fingerprint = settings.text("fingerprint");
        return fingerprint.matches("(\\p{XDigit}{2}:){15}\\p{XDigit}{2}")
                ? uri.text("fingerprint", fingerprint)
                : uri.raw("knownHostsFile", settings.missing("knownHosts", "A known_hosts file with the server's key"));
    }

    /** A relative folder starts at a place on PI's server that the export does not tell. */
    static String local(ChannelSettings settings, String folder, String key) {
        if (!folder.matches("(?s)([A-Za-z]:)?[/\\\\].*")) {
            return settings.missing(key, "The folder" + (folder.isEmpty() ? "" : " that PI calls " + folder));
        }
        settings.notes.put(Gap.FOLDER, folder);
        return EndpointUri.folder(folder, "folder");
    }

    private static EndpointUri remote(
            ChannelSettings settings, String scheme, String host, String port, String folder) {
        return new EndpointUri(scheme + "://"
                + (host.isEmpty()
                        ? settings.missing("host", "The server, as HOST or HOST:PORT")
                        : EndpointUri.host(host, port))
                + "/"
                + folder);
    }
}
