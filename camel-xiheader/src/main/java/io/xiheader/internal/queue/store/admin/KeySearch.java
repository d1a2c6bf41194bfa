// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds a value among those of the search keys. {@code a=b} is the value b of the key a, or the value a=b of any key. */
final class KeySearch {
    private final TextPattern whole;
    private final TextPattern name;
    private final TextPattern value;

    KeySearch(String find, Database database) {
        int sign = find.indexOf('=');
        this.whole = TextPattern.of(find.strip(), database);
        this.name = TextPattern.of(find.substring(0, Math.max(0, sign)).strip(), database);
        this.value = TextPattern.of(find.substring(sign + 1).strip(), database);
    }

    /** A condition on a row of {@code xi_message}, which takes the {@link #arguments}. */
    String condition() {
        return "(SELECT 1 FROM xi_key k WHERE k.no = xi_message.no AND (" + whole.test("value") + " OR "
                + name.test("name") + " AND " + value.test("value") + ") LIMIT 1) IS NOT NULL";
    }

    List<String> arguments() {
        return Stream.of(whole, name, value).map(TextPattern::argument).toList();
    }

    /** The blocks that may hold a match. The keys are written with their message, so none waits for the index. */
    List<Long> blocks(SqlSession session) throws SQLException {
        List<Long> blocks = new ArrayList<>();
        for (TextPattern pattern : Stream.of(whole, value).distinct().toList()) {
            blocks.addAll(session.numbers(
                    "SELECT DISTINCT no / " + SearchIndex.BLOCK + " FROM xi_key WHERE value >= ? AND value <= ? AND "
                            + pattern.test("value"),
                    pattern.least(),
                    pattern.greatest(),
                    pattern.argument()));
        }
        return blocks;
    }
}
