-- What format 2 adds on PostgreSQL, to a new store and to a migrated one, so that nodes can write side by side.

-- Without a cache, a number that is drawn later is higher, whichever node draws it. Sequences of copies rely on that.
CREATE SEQUENCE xi_number MINVALUE 0 CACHE 1;
SELECT setval('xi_number', next_number - 1) FROM xi_store;
-- Messages with a lower number are from format 1.
ALTER TABLE xi_store RENAME COLUMN next_number TO first_number;

-- A transaction adds to the counters in a slot that no other is using. A count is the sum of its slots.
ALTER TABLE xi_count RENAME TO xi_count_slot;
ALTER TABLE xi_count_slot ADD COLUMN slot integer NOT NULL DEFAULT 0,
    DROP CONSTRAINT xi_count_pkey, ADD PRIMARY KEY (queue, receiver, priority, slot);
CREATE VIEW xi_count AS SELECT queue, receiver, priority,
    sum(depth)::bigint AS depth, sum(kept_failed)::bigint AS kept_failed, sum(kept_expired)::bigint AS kept_expired,
    sum(accepted)::bigint AS accepted, sum(delivered)::bigint AS delivered, sum(retried)::bigint AS retried,
    sum(failed)::bigint AS failed, sum(expired)::bigint AS expired, sum(cancelled)::bigint AS cancelled,
    sum(waited)::bigint AS waited, sum(kept_conflicts)::bigint AS kept_conflicts
    FROM xi_count_slot GROUP BY queue, receiver, priority;

-- Logical replication needs a key for each table.
ALTER TABLE xi_acknowledgment ADD COLUMN entry bigint GENERATED ALWAYS AS IDENTITY, ADD PRIMARY KEY (no, entry);

-- Keeps a transaction from committing if it relied on a row that another has changed since. It is then run again.
-- The body has one line, since a semicolon at the end of a line ends a statement of this script.
CREATE FUNCTION xi_require(unchanged boolean) RETURNS void LANGUAGE plpgsql AS
    'BEGIN IF NOT unchanged THEN RAISE serialization_failure USING MESSAGE = ''Another node was quicker''; END IF; END';

-- A row that fits into a page stays in it. By default, all above 2 KB would go to a second table with its own index.
ALTER TABLE xi_payload SET (toast_tuple_target = 8160);
