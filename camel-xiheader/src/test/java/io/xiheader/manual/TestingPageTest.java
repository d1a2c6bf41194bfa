// SPDX-License-Identifier: Apache-2.0
package io.xiheader.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TestingPageTest {
    private static final List<String> RUN = List.of(
            "camel-xiheader/src/test/resources/order-rules.yaml",
            "camel-xiheader/src/test/java/io/xiheader/test/OrderTest.java",
            "camel-xiheader/src/test/java/io/xiheader/test/ErrorHandlingTest.java",
            "camel-xiheader-starter/src/test/java/io/xiheader/internal/starter/FreshStoreTest.java");

    @Test
    void eachExampleIsPartOfATestThatRuns() throws IOException {
        StringBuilder tests = new StringBuilder();
        for (String file : RUN) {
            tests.append(Files.readString(Manual.ROOT.resolve(file)).replaceAll("\\s", ""));
        }

        // The last brace may close a class that has more tests.
        assertThat(Pattern.compile("(?s)```\\w+\n(.*?)}?\n```")
                        .matcher(Files.readString(Manual.ROOT.resolve("docs/testing.md")))
                        .results()
                        .map(block -> block.group(1).replaceAll("\\s", "")))
                .isNotEmpty()
                .allMatch(example -> tests.indexOf(example) >= 0);
    }
}
