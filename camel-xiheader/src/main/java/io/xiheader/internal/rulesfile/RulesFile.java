// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.rulesfile;

import io.xiheader.internal.content.Fsync;
import io.xiheader.internal.rules.YamlText;
import io.xiheader.internal.text.Sha256;
import io.xiheader.priority.PriorityRule;
import io.xiheader.rules.RuleSet;
import io.xiheader.rules.RulesException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;

/** Saves changed priority rules into a rules file. */
public final class RulesFile {
    private RulesFile() {}

    /** The file is no longer the one that the change was made to. */
    public static final class ChangedException extends IOException {
        private static final long serialVersionUID = 1L;

        ChangedException(Path file) {
            super(file + " was changed by someone else in the meantime");
        }
    }

    /** A digest of a file's very bytes, comments included. */
    public static String fingerprint(byte[] bytes) {
        return Sha256.hex(bytes, 16);
    }

    /**
     * The file with these priority rules in place of its own. All else is kept: other sections, comments, the text of
     * rules that did not change, the encoding and the line ends.
     *
     * @throws RulesException if the file is not valid, or the new rules conflict or share a name
     */
    public static byte[] withPriorities(byte[] file, String source, List<PriorityRule> priorities) {
        RuleSet before = RuleSet.load(file, source);
        RuleSet wanted = before.withPriorities(priorities);
        if (priorities.equals(before.priorities())) {
            return file.clone();
        }
        YamlText old = YamlText.decode(file);
        byte[] result = old.encode(new PrioritiesEditor(old.text()).replace(before.priorities(), priorities));
        // Whatever was typed, and however the file is laid out, nothing else may have changed.
        String reason;
        try {
            RuleSet saved = RuleSet.load(result, source);
            if (saved.priorities().equals(priorities) && saved.fingerprint().equals(wanted.fingerprint())) {
                return result;
            }
            reason = "other rules would change";
        } catch (RulesException e) {
            reason = e.problems().get(0).message();
        }
        throw new RulesException(
                source, 0, "the priorities cannot be saved into this file's layout (" + reason + "); edit it by hand");
    }

    /**
     * Replaces a file in one step: a reader sees all of the old bytes or all of the new. Its permissions are kept, and a
     * symbolic link is followed.
     *
     * @param expected the {@link #fingerprint} of the bytes that the change was made to
     * @throws ChangedException if the file no longer has that fingerprint
     */
    public static synchronized void replace(Path file, String expected, byte[] bytes) throws IOException {
        Path real = file.toRealPath();
        if (!Files.isWritable(real)) {
            throw new AccessDeniedException(file.toString(), null, "the file is read-only");
        }
        Path next = real.resolveSibling("." + real.getFileName() + "." + UUID.randomUUID() + ".tmp");
        try {
            Files.copy(real, next, StandardCopyOption.COPY_ATTRIBUTES);
            Fsync.file(Files.write(next, bytes));
            if (!fingerprint(Files.readAllBytes(real)).equals(expected)) {
                throw new ChangedException(file);
            }
            Files.move(next, real, StandardCopyOption.ATOMIC_MOVE);
            Fsync.folder(real.resolveSibling(""));
        } finally {
            Files.deleteIfExists(next);
        }
    }
}
