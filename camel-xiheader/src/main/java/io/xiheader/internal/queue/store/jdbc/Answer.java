// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.jdbc;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a query that may not have been sent yet. Queries that are asked together share one round trip. */
public final class Answer<T> {
    private final @Nullable Pipeline pipeline;
    private @Nullable List<T> rows;

    Answer(@Nullable Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    public static <T> Answer<T> of(List<T> rows) {
        Answer<T> answer = new Answer<>(null);
        answer.complete(rows);
        return answer;
    }

    /** Sends the query if that has not happened yet, together with all others that were asked. */
    public List<T> get() throws SQLException {
        if (rows == null && pipeline != null) {
            pipeline.run();
        }
        return received();
    }

    /** The rows of a query that has been sent, as all have after the commit. */
    public List<T> received() {
        return Objects.requireNonNull(rows, "The query has not been answered");
    }

    void complete(List<T> result) {
        rows = result;
    }
}
