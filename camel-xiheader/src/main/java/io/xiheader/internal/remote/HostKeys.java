// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.remote;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;

/** Accepts the host keys that have one of the given fingerprints. */
record HostKeys(List<String> fingerprints) implements HostKeyRepository {
    /** The key's fingerprints, as {@code ssh-keygen -l} spells them. */
    static List<String> fingerprintsOf(byte[] key) {
        try {
            byte[] sha256 = MessageDigest.getInstance("SHA-256").digest(key);
            byte[] md5 = MessageDigest.getInstance("MD5").digest(key);
            return List.of(
                    "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(sha256),
                    "MD5:" + HexFormat.ofDelimiter(":").formatHex(md5));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int check(String host, byte[] key) {
        return Collections.disjoint(fingerprints, fingerprintsOf(key)) ? NOT_INCLUDED : OK;
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
        return "the option fingerprint";
    }

    @Override
    public HostKey[] getHostKey() {
        return new HostKey[0];
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
        return getHostKey();
    }
}
