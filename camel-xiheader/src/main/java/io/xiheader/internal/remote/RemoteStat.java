// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

/**
 * What a server says of a file.
 *
 * @param modified milliseconds on the server's clock; {@link #UNKNOWN} if it did not say
 */
public record RemoteStat(String name, Type type, long size, long modified) {
    public static final long UNKNOWN = -1;

    public enum Type {
        FILE,
        FOLDER,
        /** A link, a device or the like. */
        OTHER
    }
}
