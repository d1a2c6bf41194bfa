// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Short SHA-256 digests. Stores hold some of them, so the formula must never change. */
public final class Sha256 {
    private Sha256() {}

    /** The first bytes of the digest, in hex. */
    public static String hex(byte[] data, int bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data), 0, bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
