// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, which every JDK has. */
public final class Sha256 {
    private Sha256() {}

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first bytes of the digest, in hex. Stores hold some of these, so the formula must never change. */
    public static String hex(byte[] data, int bytes) {
        return HexFormat.of().formatHex(newDigest().digest(data), 0, bytes);
    }
}
