// SPDX-License-Identifier: Apache-2.0
package io.xiheader.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The links of the manual, the changelog and the READMEs. */
class LinksTest {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    @Test
    void everyLinkLeadsToAFileAndItsHeading() throws IOException {
        List<Path> pages = pages();
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : find(LINK, page)) {
                if (!leadsSomewhere(page, link)) {
                    broken.add(Manual.ROOT.relativize(page) + ": " + link);
                }
            }
        }

        assertThat(pages).contains(Manual.ROOT.resolve("docs/queue.md"));
        assertThat(broken).isEmpty();
    }

    private static boolean leadsSomewhere(Path page, String link) throws IOException {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1
                        || find(HEADING, target).stream().map(LinksTest::anchor).anyMatch(parts[1]::equals));
    }

    /** The anchor that GitHub makes of a heading. */
    private static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
    }

    private static List<String> find(Pattern pattern, Path page) throws IOException {
        String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
        return pattern.matcher(prose).results().map(found -> found.group(1)).toList();
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(pagesIn("", 1));
        pages.addAll(pagesIn("docs", 1));
        pages.addAll(pagesIn("samples", 2));
        return pages;
    }

    private static List<Path> pagesIn(String folder, int depth) throws IOException {
        try (Stream<Path> files = Files.walk(Manual.ROOT.resolve(folder), depth)) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }
}
