// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.KnownIds;
import io.xiheader.internal.queue.store.jdbc.CopyState;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.internal.queue.store.jdbc.SqlSession;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cursor over the messages that match a filter, newest first. Each call borrows a connection only briefly. */
public final class MessageSearch {
    /** The index of a column that is selected after those of a summary. */
    static final int AFTER_SUMMARY = CopyRow.NEXT_COLUMN + 4;

    private static final String HEAD = "CASE WHEN state + 0 = $HELD THEN (SELECT h.no FROM xi_message h"
            + " WHERE h.queue = xi_message.queue AND h.receiver = xi_message.receiver AND h.sequence = xi_message.sequence"
            + " AND sequence <> '' AND $OPEN AND state < $HELD ORDER BY state, priority, no LIMIT 1) END";
    /** Stands for the status {@code delivering}, which is no state, among the states' codes. */
    private static final String UNDER_WAY = "0";

    private static final int BLOCK = SearchIndex.BLOCK;
    /** The most numbers that one query reads. */
    private static final int SPAN = 64 * BLOCK;

    private final Database database;
    private final MessageFilter filter;
    private final StringBuilder conditions = new StringBuilder();
    private final List<Object> arguments = new ArrayList<>();
    /** The blocks that may hold a match; null if any may. */
    private @Nullable NavigableSet<Long> blocks;

    private long highest;
    private long lowest;

    public MessageSearch(Database database, MessageFilter filter, long before) {
        this(database, filter, before, "");
    }

    /** With a further condition on {@code xi_message}, or an empty one. */
    MessageSearch(Database database, MessageFilter filter, long before, String condition) {
        this.database = database;
        this.filter = filter;
        this.highest = before - 1;
        conditions.append(condition.isEmpty() ? "" : " AND " + condition);
        describe();
        database.read(this::narrow);
    }

    static String summaryColumns(Database database) {
        return CopyRow.COLUMNS + ", error, " + JournalRows.ENVELOPE + ", " + Deliveries.since(database) + ", " + HEAD;
    }

    static MessageSummary summary(ResultSet found) throws SQLException {
        CopyRow row = CopyRow.read(found);
        long since = found.getLong(CopyRow.NEXT_COLUMN + 2);
        long head = found.getLong(CopyRow.NEXT_COLUMN + 3);
        Status status = since == 0 ? row.status() : Status.DELIVERING;
        boolean timed =
                (row.state() == CopyState.DELAYED || row.state() == CopyState.BACKOFF) && status != Status.CANCELLED;
        return new MessageSummary(
                row.number(),
                row.lane().queue(),
                row.lane().receiver(),
                row.priority(),
                status,
                header(found.getBytes(CopyRow.NEXT_COLUMN + 1)),
                Instant.ofEpochMilli(row.accepted()),
                Instant.ofEpochMilli(row.changed()),
                row.attempts(),
                timed ? Instant.ofEpochMilli(row.due()) : null,
                found.getString(CopyRow.NEXT_COLUMN),
                since == 0 ? null : Instant.ofEpochMilli(since),
                since != 0 && row.ends() == CopyRow.CANCELLED,
                status == Status.HELD && head != 0 ? head : null);
    }

    /** The next matches. */
    public List<MessageSummary> next(int limit) {
        return next(summaryColumns(database), MessageSearch::summary, limit);
    }

    /** The same for other columns, which begin with {@code no}. */
    public <T> List<T> next(String columns, SqlSession.Reader<T> reader, int limit) {
        String sql = "SELECT " + columns + " FROM xi_message WHERE no >= ? AND no <= ?" + conditions
                + " ORDER BY no DESC LIMIT ?";
        List<T> found = new ArrayList<>();
        while (found.size() < limit && hasMore()) {
            long from = startOfRun();
            int wanted = limit - found.size();
            List<Object> all = new ArrayList<>(List.of(from, highest));
            all.addAll(arguments);
            all.add(wanted);
            List<Map.Entry<Long, T>> rows = database.read(
                    session -> session.query(sql, row -> Map.entry(row.getLong(1), reader.read(row)), all.toArray()));
            NumberRanges only = filter.numbers();
            rows.stream()
                    .filter(row -> only == null || only.contains(row.getKey()))
                    .forEach(row -> found.add(row.getValue()));
            highest = (rows.size() == wanted ? rows.get(wanted - 1).getKey() : from) - 1;
        }
        return found;
    }

    /** Whether any numbers are left that may match. */
    public boolean hasMore() {
        if (blocks != null && highest >= lowest) {
            Long block = blocks.floor(highest / BLOCK);
            highest = block == null ? -1 : Math.min(highest, (block + 1) * BLOCK - 1);
        }
        return highest >= lowest;
    }

    private long startOfRun() {
        long from = highest / BLOCK * BLOCK;
        while (highest - from < SPAN && from > lowest && (blocks == null || blocks.contains(from / BLOCK - 1))) {
            from -= BLOCK;
        }
        return Math.max(from, lowest);
    }

    // "state + 0" keeps the planners to the range of numbers, away from the partial indexes.
    private void describe() {
        match(filter.queue(), "queue");
        match(filter.receiver(), "receiver");
        match(filter.sender(), "sender", "nullif(own_sender, '')");
        match(filter.interfaceName(), "interface");
        match(filter.queueId(), "nullif(sequence, '')");
        if (filter.find() != null) {
            KeySearch keys = new KeySearch(filter.find(), database);
            conditions.append(" AND ").append(keys.condition());
            arguments.addAll(keys.arguments());
        }
        if (filter.idStart() != null) {
            conditions.append(" AND (id BETWEEN ? AND ? OR original BETWEEN ? AND ?)");
            String least = filledUp(filter.idStart(), "0").normalized();
            String greatest = filledUp(filter.idStart(), "f").normalized();
            arguments.addAll(List.of(least, greatest, least, greatest));
        }
        require("conversation = ?", filter.conversation());
        require("? IN (id, original)", filter.id() == null ? null : filter.id().normalized());
        require("accepted >= ?", filter.from() == null ? null : millis(filter.from()));
        require("accepted < ?", filter.until() == null ? null : millis(filter.until()));
        if (!filter.statuses().isEmpty()) {
            Stream<String> underWay =
                    filter.statuses().contains(Status.DELIVERING) ? Stream.of(UNDER_WAY) : Stream.of();
            conditions
                    .append(" AND CASE WHEN " + Deliveries.since(database) + " IS NOT NULL THEN " + UNDER_WAY)
                    .append(" WHEN state + 0 <= $HELD AND ends + 0 = " + CopyRow.CANCELLED
                            + " THEN $CANCELLED ELSE state END IN ")
                    .append(Stream.concat(underWay, states().stream().map(state -> "$" + state.name()))
                            .collect(Collectors.joining(", ", "(", ")")));
        }
    }

    /** Requires one of the columns to match. */
    private void match(@Nullable String text, String... columns) {
        if (text != null) {
            TextPattern pattern = TextPattern.of(text, database);
            conditions.append(Stream.of(columns).map(pattern::test).collect(Collectors.joining(" OR ", " AND (", ")")));
            arguments.addAll(Collections.nCopies(columns.length, pattern.argument()));
        }
    }

    private static MessageId filledUp(String idStart, String digit) {
        return MessageId.parse(idStart + digit.repeat(32 - idStart.length()));
    }

    private void require(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.append(" AND ").append(condition);
            arguments.add(value instanceof String text ? withoutNul(text) : value);
        }
    }

    private boolean narrow(SqlSession session) throws SQLException {
        blocks = null;
        long indexed = session.number("SELECT indexed_no FROM xi_store");
        lowest = session.number("SELECT min(no) FROM xi_message");
        highest = Math.min(highest, session.number("SELECT max(no) FROM xi_message"));
        NumberRanges only = filter.numbers();
        if (only != null) {
            lowest = Math.max(lowest, only.first());
            highest = Math.min(highest, only.last());
        }
        Long number = filter.number();
        if (number != null) {
            lowest = Math.max(lowest, number);
            highest = Math.min(highest, number);
            return true;
        }
        MessageId id = filter.id();
        if (id != null) {
            keep(blocksOf(session, id, id));
        } else {
            if (filter.idStart() != null) {
                keep(blocksOf(session, filledUp(filter.idStart(), "0"), filledUp(filter.idStart(), "f")));
            }
            keepTerm(session, SearchIndex.Kind.SEQUENCE, filter.queueId());
            keepTerm(session, SearchIndex.Kind.QUEUE, filter.queue());
            keepTerm(session, SearchIndex.Kind.RECEIVER, filter.receiver());
            keepTerm(session, SearchIndex.Kind.SENDER, filter.sender());
            keepTerm(session, SearchIndex.Kind.INTERFACE, filter.interfaceName());
            String conversation = "".equals(filter.conversation()) ? null : filter.conversation();
            keepTerm(session, SearchIndex.Kind.CONVERSATION, conversation);
            if (filter.from() != null || filter.until() != null) {
                keep(SearchIndex.blocks(
                        session,
                        SearchIndex.Kind.MINUTE,
                        SearchIndex.minute(filter.from() == null ? 0 : millis(filter.from())),
                        SearchIndex.minute(filter.until() == null ? Long.MAX_VALUE : millis(filter.until()))));
            }
        }
        if (blocks != null) {
            LongStream.rangeClosed(indexed / BLOCK, highest / BLOCK).forEach(blocks::add);
        }
        if (filter.find() != null) {
            keep(new KeySearch(filter.find(), database).blocks(session));
        }
        if (id == null && !filter.statuses().isEmpty() && !filter.statuses().contains(Status.DELIVERED)) {
            keep(blocksOfStates(session));
        }
        return true;
    }

    private static List<Long> blocksOf(SqlSession session, MessageId least, MessageId greatest) throws SQLException {
        List<Long> found = new ArrayList<>(
                SearchIndex.blocks(session, SearchIndex.Kind.ID, least.normalized(), greatest.normalized()));
        session.query(
                        "SELECT DISTINCT no / " + BLOCK + ", (no + copies - 1) / " + BLOCK
                                + " FROM xi_id WHERE id >= ? AND id <= ?",
                        row -> LongStream.rangeClosed(row.getLong(1), row.getLong(2)),
                        KnownIds.bytes(least.uuid()),
                        KnownIds.bytes(greatest.uuid()))
                .forEach(range -> range.forEach(found::add));
        return found;
    }

    private List<Long> blocksOfStates(SqlSession session) throws SQLException {
        String select = "SELECT DISTINCT no / " + BLOCK + " FROM ";
        List<Long> found = new ArrayList<>();
        for (CopyState state : states()) {
            found.addAll(session.numbers(
                    state.isOpen()
                            ? select + "xi_count c CROSS JOIN xi_message m WHERE m.queue = c.queue"
                                    + " AND m.receiver = c.receiver AND rank = c.priority AND $OPEN AND state = ?"
                            : select + "xi_message WHERE state > $DELIVERED AND state = ?",
                    state.code()));
        }
        if (filter.statuses().contains(Status.DELIVERING)) {
            found.addAll(session.numbers(select + "xi_delivery"));
        }
        if (filter.statuses().contains(Status.CANCELLED)) {
            found.addAll(
                    session.numbers(select + "xi_message WHERE ends <> 0 AND $OPEN AND ends = " + CopyRow.CANCELLED));
        }
        return found;
    }

    private void keepTerm(SqlSession session, SearchIndex.Kind kind, @Nullable String value) throws SQLException {
        if (value != null) {
            keep(SearchIndex.blocks(session, kind, TextPattern.of(value, database)));
        }
    }

    private void keep(List<Long> found) {
        if (blocks == null) {
            blocks = new TreeSet<>(found);
        } else {
            blocks.retainAll(new HashSet<>(found));
        }
    }

    private List<CopyState> states() {
        return Arrays.stream(CopyState.values())
                .filter(state -> filter.statuses().contains(state.status()))
                .toList();
    }

    /** PostgreSQL refuses the character, and no stored value has it. */
    private static String withoutNul(String text) {
        return ColumnTexts.shortened(text, Integer.MAX_VALUE);
    }

    private static long millis(Instant time) {
        return TimeUnit.MILLISECONDS.convert(Duration.between(Instant.EPOCH, time));
    }

    // An operator must be able to find and cancel a damaged message.
    private static XiHeader header(byte[] envelope) {
        try {
            return CopyCodec.readHeader(envelope);
        } catch (RuntimeException e) {
            return XiHeader.EMPTY;
        }
    }
}
