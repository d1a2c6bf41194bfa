// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.jdbc.Answer;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * This node's row in {@code xi_node}. On a shared store the row is the lease on all that the node has claimed: any
 * other node removes both once it has not been renewed in time. The node itself stops delivering somewhat earlier.
 */
public final class NodeLease {
    private static final Logger LOG = LoggerFactory.getLogger(NodeLease.class);

    private final long id = new SecureRandom().nextLong(1, Long.MAX_VALUE);

    private final Database database;
    private final String name;
    private final Duration lease;
    private volatile String rules = "";
    private volatile long validUntil = System.nanoTime();
    private volatile long renewAt = validUntil;
    private volatile long epoch = -1;
    private List<String> dissenters = List.of();

    public NodeLease(Database database, String name, Duration lease) {
        this.database = database;
        this.name = ColumnTexts.note(name);
        this.lease = lease;
    }

    public long id() {
        return id;
    }

    public boolean hasLease() {
        return !database.isShared() || validUntil - System.nanoTime() > 0;
    }

    public boolean isRenewalDue() {
        return System.nanoTime() - renewAt >= 0;
    }

    public void setRules(String fingerprint) {
        rules = ColumnTexts.note(fingerprint);
    }

    /** The latest of the operators' changes that this node has noticed. */
    public long epoch() {
        return epoch;
    }

    /** Tells waiting operators that this node has noticed their changes, and returns whether there were any. */
    public boolean notice(StoreTransaction tx) throws SQLException {
        long current = tx.session().number("SELECT epoch FROM xi_store");
        tx.session().send("UPDATE xi_node SET epoch = ? WHERE node = ? AND epoch <> ?", current, id, current);
        tx.afterCommit(() -> epoch = current);
        return current != epoch;
    }

    /** Has a row if this node's row is there. */
    public Answer<Long> askIfJoined(SqlSession session) throws SQLException {
        return session.askAhead("SELECT node FROM xi_node WHERE node = ?", row -> row.getLong(1), id);
    }

    /** Adds the row if it is missing. The lease begins with the next renewal. */
    public void join(StoreTransaction tx) throws SQLException {
        if (!database.isShared()) {
            tx.session().update("DELETE FROM xi_node WHERE node <> ?", id);
        }
        tx.session()
                .update(
                        "INSERT INTO xi_node VALUES (?, ?, ?, " + database.now() + ", " + database.now() + ", ?, -1)"
                                + " ON CONFLICT DO NOTHING",
                        id,
                        name,
                        rules,
                        lease.toMillis());
    }

    /** Renews the lease, and frees the claims of the nodes that have lost theirs. */
    public boolean renew(StoreTransaction tx) throws SQLException {
        long start = System.nanoTime();
        tx.session().require("UPDATE xi_node SET seen = " + database.now() + ", rules = ? WHERE node = ?", rules, id);
        tx.afterCommit(() -> {
            validUntil = start + lease.toNanos() * 3 / 4;
            renewAt = start + lease.toNanos() / 6;
        });
        if (database.isShared()) {
            takeOver(tx);
            compareRules(tx);
        }
        return true;
    }

    public int leave(StoreTransaction tx) throws SQLException {
        tx.session().update("DELETE FROM xi_node WHERE node = ?", id);
        return database.isShared()
                ? tx.session().update("UPDATE xi_message SET owner = 0 WHERE owner = ? AND owner <> 0", id)
                : 0;
    }

    /**
     * It waits for no lock, and leaves a locked row for the next time. All claims without a node are freed, since a
     * node's last ones may be committed after its removal.
     */
    private void takeOver(StoreTransaction tx) throws SQLException {
        SqlSession session = tx.session();
        tx.afterCommit(database.endFrozenTransactions(session));
        Answer<String> silent = session.ask(
                "DELETE FROM xi_node WHERE node = ANY (ARRAY(SELECT node FROM xi_node WHERE seen + lease < "
                        + database.now() + " FOR UPDATE SKIP LOCKED)) RETURNING name",
                row -> row.getString(1));
        session.send("""
                UPDATE xi_message SET owner = 0 WHERE no = ANY (ARRAY(
                    SELECT no FROM xi_message WHERE owner <> 0 AND owner NOT IN (SELECT node FROM xi_node)
                    ORDER BY owner FOR UPDATE SKIP LOCKED))""");
        tx.afterCommit(() -> silent.received()
                .forEach(
                        node -> LOG.warn("The node {} has fallen silent. Its messages are free for the others", node)));
    }

    private void compareRules(StoreTransaction tx) throws SQLException {
        String sql = "SELECT name FROM xi_node WHERE rules <> '' AND rules <> ? ORDER BY name";
        Answer<String> answer =
                rules.isEmpty() ? Answer.of(List.of()) : tx.session().ask(sql, row -> row.getString(1), rules);
        tx.afterCommit(() -> {
            List<String> others = answer.received();
            if (!others.isEmpty() && !others.equals(dissenters)) {
                LOG.warn("The rules of this node, {}, differ from those of {}", name, others);
            }
            dissenters = others;
        });
    }
}
