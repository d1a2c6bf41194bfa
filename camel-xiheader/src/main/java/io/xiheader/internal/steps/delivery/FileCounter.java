// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.support.LRUCacheFactory;
import org.apache.camel.util.function.ThrowingConsumer;
import org.apache.commons.io.FilenameUtils;

/** Numbers the files of each name, without gaps. Copies that want one name must take turns. */
final class FileCounter {
    private static final int MAX_NAMES = 10_000;

    private final String prefix;
    private final String first;
    private final Map<String, Long> next = LRUCacheFactory.newLRUCache(MAX_NAMES);

    /** The format is a prefix and the first number, such as {@code _001}. */
    FileCounter(String format) {
        prefix = format.replaceFirst("\\d+$", "");
        first = format.substring(prefix.length());
    }

    /** Has the file written under its number. The first time, that follows the highest number in the folder. */
    <E extends Exception> void write(String wanted, NameClaim claim, ThrowingConsumer<String, E> writer)
            throws IOException, E {
        String earlier = claim.earlier().orElse(null);
        if (earlier != null) {
            writer.accept(earlier);
            next.computeIfPresent(wanted, (key, number) -> name(wanted, number).equals(earlier) ? number + 1 : number);
            return;
        }
        Long known = next.get(wanted);
        long number = known == null ? afterHighest(wanted, claim.folder()) : known;
        while (!claim.take(name(wanted, number))) {
            number++;
        }
        next.put(wanted, number);
        writer.accept(name(wanted, number));
        next.put(wanted, number + 1);
    }

    private long afterHighest(String wanted, FileNaming.Folder folder) throws IOException {
        Pattern numbered = Pattern.compile("\\Q"
                + FileNaming.beforeExtension(FilenameUtils.getName(wanted), prefix + "/")
                        .replace("/", "\\E(\\d{1,18})\\Q")
                + "\\E");
        return folder.namesBeside(wanted).stream()
                .map(numbered::matcher)
                .filter(Matcher::matches)
                .mapToLong(found -> Long.parseLong(found.group(1)) + 1)
                .reduce(Long.parseLong(first), Math::max);
    }

    private String name(String wanted, long number) {
        String digits = Long.toString(number);
        return FileNaming.beforeExtension(
                wanted, prefix + "0".repeat(Math.max(0, first.length() - digits.length())) + digits);
    }
}
