// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.source.polling;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Counts the files that each done file of one listing stands for. */
public final class DoneFiles<P> {
    private final Map<P, P> doneFiles = new HashMap<>();
    private final Map<P, Integer> filesLeft = new HashMap<>();

    public void add(P file, P doneFile) {
        doneFiles.put(file, doneFile);
        filesLeft.merge(doneFile, 1, Integer::sum);
    }

    /** Notes that a file has left its folder. If it was the last, this gives its done file, which is to be deleted. */
    public Optional<P> left(P file) {
        return Optional.ofNullable(doneFiles.remove(file)).filter(done -> filesLeft.merge(done, -1, Integer::sum) == 0);
    }
}
