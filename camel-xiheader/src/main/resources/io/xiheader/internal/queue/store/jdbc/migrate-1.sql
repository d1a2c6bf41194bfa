-- Turns a store of format 1 into one of format 2, in one transaction. schema.sql explains the columns.

-- Every transaction of a format 1 node reads next_no first. So one that wakes up after the migration cannot write.
ALTER TABLE xi_store RENAME COLUMN next_no TO next_number;

ALTER TABLE xi_count ADD COLUMN kept_conflicts bigint NOT NULL DEFAULT 0;

ALTER TABLE xi_payload ADD COLUMN hop bigint NOT NULL DEFAULT 0;
ALTER TABLE xi_payload ADD COLUMN place bigint NOT NULL DEFAULT 0;
ALTER TABLE xi_payload ADD COLUMN digest bytea;

CREATE TABLE xi_id_2 (
    id        bytea NOT NULL,
    hop       bigint NOT NULL,
    no        bigint NOT NULL,
    copies    integer NOT NULL,
    accepted  bigint NOT NULL,
    queue     text NOT NULL,
    sender    bytea NOT NULL,
    place     bigint NOT NULL,
    digest    bytea,
    PRIMARY KEY (id, hop)
) /* WITHOUT ROWID */;
INSERT INTO xi_id_2 SELECT id, -no, no, copies, accepted, queue, sender, 0, NULL FROM xi_id;
-- On SQLite, the latest ids are only in their payload rows.
INSERT INTO xi_id_2 SELECT id, -no, no, copies, accepted, queue, sender, 0, NULL FROM xi_payload
    WHERE no > (SELECT indexed_no FROM xi_store) AND length(id) > 0 ON CONFLICT DO NOTHING;
DROP TABLE xi_id;
ALTER TABLE xi_id_2 RENAME TO xi_id;

CREATE TABLE xi_change_message (
    no     bigint NOT NULL,
    entry  bigint NOT NULL,
    PRIMARY KEY (no, entry)
) /* WITHOUT ROWID */;

CREATE TABLE xi_tally (
    kind     integer NOT NULL,
    who      text COLLATE "C" NOT NULL,
    what     text COLLATE "C" NOT NULL,
    total    bigint NOT NULL,
    since    bigint NOT NULL,
    latest   bigint NOT NULL,
    PRIMARY KEY (kind, who, what)
) /* WITHOUT ROWID */;

CREATE TABLE xi_keep (
    no    bigint PRIMARY KEY,
    span  bigint NOT NULL,
    due   bigint NOT NULL
);
CREATE INDEX xi_keep_due ON xi_keep (due);

CREATE TABLE xi_document (
    no       bigint NOT NULL,
    kind     text NOT NULL,
    payload  bigint NOT NULL,
    upload   bigint NOT NULL,
    data     bytea NOT NULL,
    PRIMARY KEY (no, kind)
);
CREATE INDEX xi_document_payload ON xi_document (payload);

CREATE TABLE xi_delivery (
    no        bigint PRIMARY KEY,
    node      bigint NOT NULL,
    attempts  integer NOT NULL,
    since     bigint NOT NULL,
    hangs     integer NOT NULL,
    crashes   integer NOT NULL
);

ALTER TABLE xi_message ADD COLUMN own_sender text COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE xi_message ADD COLUMN resend_of bigint NOT NULL DEFAULT 0;

-- Format 1 had no terms for queue ids.
INSERT INTO xi_term SELECT DISTINCT 9, sequence, no / 256 FROM xi_message
    WHERE sequence <> '' AND no <= (SELECT indexed_no FROM xi_store);

CREATE TABLE xi_key (
    no     bigint NOT NULL,
    name   text COLLATE "C" NOT NULL,
    value  text COLLATE "C" NOT NULL,
    PRIMARY KEY (no, name, value)
) /* WITHOUT ROWID */;
CREATE INDEX xi_key_value ON xi_key (value, no);

CREATE TABLE xi_edit (
    no        bigint PRIMARY KEY,
    original  bigint NOT NULL,
    edited    bigint NOT NULL,
    operator  text NOT NULL,
    unkeyed   integer NOT NULL
);
CREATE INDEX xi_edit_original ON xi_edit (original);
CREATE INDEX xi_edit_unkeyed ON xi_edit (no) WHERE unkeyed > 0;

CREATE TABLE xi_part (
    id      text COLLATE "C" NOT NULL,
    no      bigint NOT NULL,
    whole   text COLLATE "C" NOT NULL,
    state   text NOT NULL,
    report  text NOT NULL,
    PRIMARY KEY (id, no)
) /* WITHOUT ROWID */;
CREATE INDEX xi_part_report ON xi_part (no, report);

CREATE TABLE xi_name (
    place   text COLLATE "C" PRIMARY KEY,
    no      bigint NOT NULL,
    holder  text COLLATE "C" NOT NULL,
    name    text NOT NULL
) /* WITHOUT ROWID */;
CREATE INDEX xi_name_no ON xi_name (no, holder);

CREATE TABLE xi_file (
    file     text COLLATE "C" PRIMARY KEY,
    version  text COLLATE "C" NOT NULL,
    source   text COLLATE "C" NOT NULL,
    missed   bigint NOT NULL
) /* WITHOUT ROWID */;

CREATE TABLE xi_event (
    happened  bigint NOT NULL,
    salt      bigint NOT NULL,
    no        bigint NOT NULL,
    status    text NOT NULL,
    PRIMARY KEY (happened, salt)
);

CREATE TABLE xi_alerting (
    version  bigint PRIMARY KEY,
    memory   text NOT NULL
);
INSERT INTO xi_alerting VALUES (0, '{}');

UPDATE xi_store SET format = 2;
