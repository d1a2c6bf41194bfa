// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.jdbc.Database;

/** A text of a filter, in which {@code *} stands for any text. Letter case counts on both databases. */
record TextPattern(String text, boolean postgres) {
    static TextPattern of(String text, Database database) {
        // PostgreSQL refuses the character NUL, and no stored value has it.
        return new TextPattern(ColumnTexts.shortened(text, Integer.MAX_VALUE), database.isShared());
    }

    /** A condition on the column, which takes the {@link #argument}. */
    String test(String column) {
        return column + (isExact() ? " = ?" : postgres ? " LIKE ?" : " GLOB ?");
    }

    String argument() {
        if (isExact()) {
            return text;
        }
        return postgres ? text.replaceAll("[\\\\%_]", "\\\\$0").replace('*', '%') : text.replaceAll("[?\\[]", "[$0]");
    }

    /** All that matches lies from here to {@link #greatest}, so that an index can be used. */
    String least() {
        return isExact() ? text : text.substring(0, text.indexOf('*'));
    }

    String greatest() {
        return isExact() ? text : least() + Character.toString(Character.MAX_CODE_POINT);
    }

    private boolean isExact() {
        return text.indexOf('*') < 0;
    }
}
