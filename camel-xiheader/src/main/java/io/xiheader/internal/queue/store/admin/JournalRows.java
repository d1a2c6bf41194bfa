// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.store.admin;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.format.xi.HeaderLimits;
import io.xiheader.internal.queue.codec.ColumnTexts;
import io.xiheader.internal.queue.store.CopyCodec;
import io.xiheader.internal.queue.store.CopyRow;
import io.xiheader.internal.queue.store.EncodedMessage;
import io.xiheader.internal.queue.store.Transactor;
import io.xiheader.internal.queue.store.jdbc.Database;
import io.xiheader.queue.Copy;
import io.xiheader.queue.JournalEntry;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.MessageOrigin;
import io.xiheader.queue.Status;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The journal's rows in {@code xi_message}. Their envelopes hold the origin, among the values. */
public final class JournalRows {

    /**
     * A row's envelope; but none for an entry that format 1 stored with huge values, until it is {@linkplain #cutNext
     * cut}. A page of those would not fit into memory.
     */
    static final String ENVELOPE = "CASE WHEN state + 0 IN ($REFUSED, $CALL_FAILED) AND length(envelope) > "
            + (256 << 10) + " THEN substr(envelope, 1, 0) ELSE envelope END";

    // These keys are part of the store's format.
    private static final String LOGIN = "CamelXiOriginLogin";
    private static final String ADDRESS = "CamelXiOriginAddress";
    private static final String FILE = "CamelXiOriginFile";

    /** A row below this size is no burden, whatever it holds. */
    private static final int SMALL = 4096;

    private JournalRows() {}

    /** The values under which an entry keeps its origin. */
    public static Map<String, Object> valuesOf(MessageOrigin origin) {
        Map<String, Object> values = new HashMap<>();
        Map.of(LOGIN, origin.login(), ADDRESS, origin.address(), FILE, origin.file())
                .forEach((key, text) -> {
                    if (!text.isEmpty()) {
                        values.put(key, ColumnTexts.shortened(text, ColumnTexts.MAX_NAME));
                    }
                });
        return values;
    }

    public static List<JournalEntry> refusals(Database database, MessageFilter filter, long before, int limit) {
        if (!filter.statuses().isEmpty() && !filter.statuses().contains(Status.REFUSED)) {
            return List.of();
        }
        return new MessageSearch(database, filter.withStatuses(Set.of(Status.REFUSED)), before)
                .next(
                        MessageSearch.summaryColumns(database),
                        row -> new JournalEntry(MessageSearch.summary(row), origin(row)),
                        limit);
    }

    /** Cuts the newest large entry below this number to today's limits. Returns its number, or 0 if there is none. */
    public static long cutNext(Database database, Transactor writes, long before) {
        long number = database.read(session -> session.number(
                "SELECT max(no + 0) FROM xi_message WHERE state > $DELIVERED AND state IN ($REFUSED, $CALL_FAILED)"
                        + " AND no + 0 < ? AND length(envelope) > " + SMALL,
                before));
        List<EncodedMessage.Item> cut = number == 0
                ? List.of()
                : database
                        .read(session -> session.query(
                                "SELECT " + CopyRow.COLUMNS + ", envelope FROM xi_message WHERE no = ?",
                                JournalRows::cut,
                                number))
                        .stream()
                        .flatMap(Optional::stream)
                        .toList();
        for (EncodedMessage.Item item : cut) {
            XiHeader header = item.copy().header();
            writes.write(tx -> tx.session()
                    .update(
                            "UPDATE xi_message SET envelope = ?, sender = ?, interface = ?, namespace = ?,"
                                    + " conversation = ? WHERE no = ?",
                            item.envelope(),
                            item.sender(),
                            header.get(HeaderField.INTERFACE),
                            header.get(HeaderField.INTERFACE_NAMESPACE),
                            header.get(HeaderField.CONVERSATION_ID),
                            number));
        }
        return number;
    }

    private static Optional<EncodedMessage.Item> cut(ResultSet row) throws SQLException {
        return copyIn(row, CopyRow.NEXT_COLUMN)
                .filter(copy -> !HeaderLimits.cut(copy.header()).equals(copy.header()))
                .map(copy -> Copy.of(HeaderLimits.cut(copy.header()), copy.receiver(), copy.priority())
                        .withValues(copy.values()))
                .map(copy -> EncodedMessage.Item.of(copy, ""));
    }

    private static MessageOrigin origin(ResultSet row) throws SQLException {
        Map<String, Object> values =
                copyIn(row, CopyRow.NEXT_COLUMN + 1).map(Copy::values).orElse(Map.of());
        return new MessageOrigin(
                Objects.toString(values.get(LOGIN), ""),
                Objects.toString(values.get(ADDRESS), ""),
                Objects.toString(values.get(FILE), ""));
    }

    private static Optional<Copy> copyIn(ResultSet row, int column) throws SQLException {
        try {
            return Optional.of(CopyCodec.read(row.getBytes(column), CopyRow.read(row)));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
