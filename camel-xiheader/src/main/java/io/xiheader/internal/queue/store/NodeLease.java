// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
        tx.session().update("UPDATE xi_node SET epoch = ? WHERE node = ? AND epoch <> ?", current, id, current);
        tx.afterCommit(() -> epoch = current);
        return current != epoch;
    }

    /** What a transaction must know first, in one round trip. */
    public Standing standing(SqlSession session) throws SQLException {
        String sql = "SELECT next_number, (SELECT count(*) FROM xi_node WHERE node = ?) FROM xi_store";
        return session.query(sql, row -> new Standing(row.getLong(1), row.getLong(2) > 0), id)
                .get(0);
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
        tx.session().update("UPDATE xi_node SET seen = " + database.now() + ", rules = ? WHERE node = ?", rules, id);
        tx.afterCommit(() -> {
            validUntil = start + lease.toNanos() * 3 / 4;
            renewAt = start + lease.toNanos() / 6;
        });
        if (database.isShared()) {
            String silent = "SELECT node, name FROM xi_node WHERE seen + lease < " + database.now();
            for (Map.Entry<Long, String> node :
                    tx.session().query(silent, row -> Map.entry(row.getLong(1), row.getString(2)))) {
                int claims = remove(tx, node.getKey());
                tx.afterCommit(() -> LOG.warn(
                        "The node {} has fallen silent. Its {} messages are free for the others",
                        node.getValue(),
                        claims));
            }
            compareRules(tx.session());
        }
        return true;
    }

    public int leave(StoreTransaction tx) throws SQLException {
        return remove(tx, id);
    }

    private int remove(StoreTransaction tx, long node) throws SQLException {
        tx.session().update("DELETE FROM xi_node WHERE node = ?", node);
        return database.isShared()
                ? tx.session().update("UPDATE xi_message SET owner = 0 WHERE owner = ? AND owner <> 0", node)
                : 0;
    }

    private void compareRules(SqlSession session) throws SQLException {
        String sql = "SELECT name FROM xi_node WHERE rules <> '' AND rules <> ? ORDER BY name";
        List<String> others = rules.isEmpty() ? List.of() : session.query(sql, row -> row.getString(1), rules);
        if (!others.isEmpty() && !others.equals(dissenters)) {
            LOG.warn("The rules of this node, {}, differ from those of {}", name, others);
        }
        dissenters = others;
    }

    /** The store's next message number, and whether this node's row is there. */
    public record Standing(long nextNumber, boolean joined) {}
}
