// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The rows of {@code xi_file}: which version of a file that is read in place was taken last. */
public record FileRows(Database database, Transactor writes, Duration duplicateWindow) {
    private static final String IS_TAKEN = "SELECT 1 FROM xi_file WHERE file = ? AND version = ?";
    private static final String TAKEN = "INSERT INTO xi_file VALUES (?, ?, ?, 0)"
            + " ON CONFLICT (file) DO UPDATE SET version = excluded.version, missed = 0";
    private static final String MISSED = "UPDATE xi_file SET missed = ? WHERE source = ? AND missed = 0";
    private static final String SEEN = "UPDATE xi_file SET source = ?, missed = 0 WHERE file = ?";
    private static final String FORGET = "DELETE FROM xi_file WHERE source = ? AND missed > 0 AND missed < ?";

    public boolean isTaken(MessageId file, MessageId version) {
        return database.read(session -> session.number(IS_TAKEN, file.normalized(), version.normalized())) == 1;
    }

    public void taken(MessageId source, MessageId file, MessageId version) {
        writes.write(tx -> tx.session().update(TAKEN, file.normalized(), version.normalized(), source.normalized()));
    }

    /**
     * Notes what a source lists, and forgets those of its files that it first missed a duplicate window ago. So
     * neither a downtime nor one incomplete listing forgets a file.
     */
    public void listed(MessageId source, List<MessageId> files) {
        writes.write(tx -> {
            tx.session().update(MISSED, tx.now(), source.normalized());
            for (MessageId file : files) {
                tx.session().send(SEEN, source.normalized(), file.normalized());
            }
            return tx.session()
                    .update(FORGET, source.normalized(), tx.now() - TimeUnit.MILLISECONDS.convert(duplicateWindow));
        });
    }
}
