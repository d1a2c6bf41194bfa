// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store;

import io.xiheader.internal.queue.store.jdbc.SqlSession;
import java.sql.SQLException;

/**
 * Numbers the messages. The copies of one get consecutive numbers, and a message that comes after another was accepted
 * gets higher ones. There may be gaps.
 */
public interface MessageNumbers {
    /** Says that the transaction will probably take so many. */
    default void expect(StoreTransaction tx, int count) throws SQLException {}

    /** Returns the first of so many consecutive numbers. */
    long take(StoreTransaction tx, int count) throws SQLException;

    /** A number up to which all that will ever be committed has been; 0 if none can be told just now. */
    long settled(Transactor writes);

    /** Reads what is kept in memory: at the start, and after a commit whose fate is unknown. */
    default void recover(SqlSession session) throws SQLException {}

    /** Goes on behind the numbers that an operator's process has taken. */
    default void catchUp(SqlSession session) throws SQLException {}

    /** Gives back the numbers that were reserved and not used. */
    default void giveBack(SqlSession session) throws SQLException {}
}
