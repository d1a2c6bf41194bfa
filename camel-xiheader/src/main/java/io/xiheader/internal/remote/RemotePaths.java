// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

/** Paths on a server, which have slashes whatever system this runs on. */
public final class RemotePaths {
    private RemotePaths() {}

    public static String resolve(String folder, String path) {
        String joined = path.startsWith("/") ? path : folder + "/" + path;
        return joined.replaceAll("/(\\.?/)+", "/").replaceFirst("(?<=.)/\\.?$", "");
    }

    public static String parent(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The done file of a file, by the pattern in the option {@code doneFileName}. */
    public static String doneFile(String file, String pattern) {
        String name = name(file);
        int dot = name.indexOf('.');
        return resolve(
                parent(file),
                pattern.replace("$simple{", "${")
                        .replace("${file:name.noext}", dot < 0 ? name : name.substring(0, dot))
                        .replace("${file:name}", name));
    }
}
