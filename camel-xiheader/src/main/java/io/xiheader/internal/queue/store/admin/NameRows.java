// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.MessageId;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import java.util.Optional;

/** One copy's rows of {@code xi_name}. The table's key decides between nodes. */
public record NameRows(Database database, Transactor writes, long number) implements ClaimedNames {
    private static final String OWN = " FROM xi_name WHERE no = ? AND holder = ?";
    private static final String RELEASE = "DELETE" + OWN;
    private static final String FREE = "DELETE FROM xi_name WHERE place = ? AND (no = ?"
            + " OR NOT EXISTS (SELECT 1 FROM xi_message m WHERE m.no = xi_name.no AND m.state < $FAILED))";
    private static final String CLAIM = "INSERT INTO xi_name VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";

    @Override
    public Optional<String> of(MessageId holder) {
        return database
                .read(session ->
                        session.query("SELECT name" + OWN, row -> row.getString(1), number, holder.normalized()))
                .stream()
                .findFirst();
    }

    @Override
    public boolean claim(MessageId holder, String place, String name) {
        String key = MessageId.derivedFrom("name", place).normalized();
        return writes.write(tx -> {
            tx.session().send(RELEASE, number, holder.normalized());
            tx.session().send(FREE, key, number);
            return tx.session().update(CLAIM, key, number, holder.normalized(), name) > 0;
        });
    }

    @Override
    public void release(MessageId holder) {
        writes.write(tx -> tx.session().update(RELEASE, number, holder.normalized()));
    }
}
