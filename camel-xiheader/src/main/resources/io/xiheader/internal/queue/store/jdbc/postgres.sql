-- What only PostgreSQL adds to schema.sql, besides postgres-2.sql.

CREATE INDEX xi_message_owner ON xi_message (owner) WHERE owner <> 0;

-- Compression would take longer than all else in a commit.
ALTER TABLE xi_chunk ALTER COLUMN data SET STORAGE EXTERNAL;
ALTER TABLE xi_payload ALTER COLUMN data SET STORAGE EXTERNAL;

-- Dead index entries slow every claim down, however large the table is.
ALTER TABLE xi_message SET (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000, vacuum_index_cleanup = on);
