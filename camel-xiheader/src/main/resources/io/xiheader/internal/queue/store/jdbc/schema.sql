-- The message store, format 2, in PostgreSQL's spelling. SqliteDatabase respells the types.
-- Times are milliseconds since 1970. Names with a dollar sign are the codes of State.

CREATE TABLE xi_store (
    format       integer NOT NULL,
    next_number  bigint NOT NULL,  -- no message has this number or a higher one; only on SQLite
    indexed_no   bigint NOT NULL,  -- xi_term covers the messages up to here; on SQLite so does xi_id
    epoch        bigint NOT NULL   -- counts the operators' changes
);

-- One row for each accepted message. It has the number of its first copy.
CREATE TABLE xi_payload (
    no        bigint PRIMARY KEY,
    copies    integer NOT NULL,
    accepted  bigint NOT NULL,
    id        bytea NOT NULL,   -- empty for a follow-up
    queue     text NOT NULL,
    sender    bytea NOT NULL,
    upload    bigint NOT NULL,  -- its key in xi_chunk, or 0 if data holds the documents
    data      bytea NOT NULL,
    hop       bigint NOT NULL DEFAULT 0,  -- these three as in xi_id, which SQLite fills later from here
    place     bigint NOT NULL DEFAULT 0,
    digest    bytea
);

-- One row for each copy, and for each entry of the journal.
CREATE TABLE xi_message (
    no            bigint PRIMARY KEY,
    queue         text COLLATE "C" NOT NULL,
    receiver      text COLLATE "C" NOT NULL,
    sequence      text COLLATE "C" NOT NULL,  -- the queue id of a copy that goes in order
    priority      integer NOT NULL,           -- 0 is low, 2 is high
    rank          integer NOT NULL,           -- the priority, or a higher one lent from behind
    state         integer NOT NULL,
    accepted      bigint NOT NULL,
    changed       bigint NOT NULL,
    due           bigint NOT NULL,            -- when a delay or a pause between attempts ends
    ends          bigint NOT NULL,            -- its expiry; 0 for none; -1 once an operator has cancelled it
    attempts      integer NOT NULL DEFAULT 0,
    spent         bigint NOT NULL DEFAULT 0,  -- how much of its retry period is used up
    backoff       bigint NOT NULL DEFAULT 0,  -- the last pause between attempts
    owner         bigint NOT NULL DEFAULT 0,  -- the node that has claimed it; always 0 on SQLite
    payload       bigint NOT NULL,
    listed        integer NOT NULL,           -- 1 if xi_id finds it by its original id
    id            text COLLATE "C" NOT NULL,
    original      text COLLATE "C" NOT NULL,  -- empty if it equals id
    sender        text COLLATE "C" NOT NULL,
    interface     text COLLATE "C" NOT NULL,
    namespace     text COLLATE "C" NOT NULL,
    conversation  text COLLATE "C" NOT NULL,
    error         text NOT NULL DEFAULT '',
    envelope      bytea NOT NULL,
    own_sender    text COLLATE "C" NOT NULL DEFAULT '',  -- with its party's own name; empty if it equals sender
    resend_of     bigint NOT NULL DEFAULT 0   -- the copy that was sent first; 0 unless this is a resend
);

-- A copy that is delivered at once touches only the first of these. Queries for the lowest number under an index's
-- other columns give the last of those as a range, as in "rank BETWEEN 1 AND 1 ORDER BY rank, no": with an equality,
-- PostgreSQL may walk the primary key instead.
CREATE INDEX xi_message_open ON xi_message (queue, receiver, state, rank, no) WHERE $OPEN;
CREATE INDEX xi_message_due ON xi_message (due) WHERE $TIMED;
CREATE INDEX xi_message_ends ON xi_message (ends) WHERE ends <> 0 AND $OPEN;
CREATE INDEX xi_message_sequence ON xi_message (queue, receiver, sequence, state, priority, no)
    WHERE sequence <> '' AND $OPEN;
CREATE INDEX xi_message_lent ON xi_message (queue, receiver, priority, no) WHERE rank <> priority AND state < $HELD;
CREATE INDEX xi_message_blocking ON xi_message (no) WHERE sequence <> '' AND attempts > 0 AND state < $HELD;
CREATE INDEX xi_message_rare ON xi_message (state, no) WHERE state > $DELIVERED;

-- The accepted ids, for the duplicate check and the search. They outlive payload and copies.
-- An id from format 1 has no digest, and the negative of its number as its hop.
CREATE TABLE xi_id (
    id        bytea NOT NULL,
    hop       bigint NOT NULL,   -- how many queues the message had come out of
    no        bigint NOT NULL,
    copies    integer NOT NULL,
    accepted  bigint NOT NULL,   -- or when it last turned another message away
    queue     text NOT NULL,     -- queue, sender and place together are the id's holder
    sender    bytea NOT NULL,
    place     bigint NOT NULL,   -- a hash; 0 for an empty place
    digest    bytea,
    PRIMARY KEY (id, hop)
) /* WITHOUT ROWID */;

-- The search index: which blocks of consecutive numbers hold a message with this value.
CREATE TABLE xi_term (
    kind   integer NOT NULL,
    value  text COLLATE "C" NOT NULL,
    block  bigint NOT NULL,
    PRIMARY KEY (kind, value, block)
) /* WITHOUT ROWID */;
CREATE INDEX xi_term_block ON xi_term (block);

-- The values of the routing entries' search keys.
CREATE TABLE xi_key (
    no     bigint NOT NULL,
    name   text COLLATE "C" NOT NULL,
    value  text COLLATE "C" NOT NULL,
    PRIMARY KEY (no, name, value)
) /* WITHOUT ROWID */;
CREATE INDEX xi_key_value ON xi_key (value, no);

-- The copies that an operator has edited. Each has a payload row of its own, under the negative of its number.
CREATE TABLE xi_edit (
    no        bigint PRIMARY KEY,
    original  bigint NOT NULL,  -- the payload row that it was accepted with
    edited    bigint NOT NULL,
    operator  text NOT NULL,
    unkeyed   integer NOT NULL  -- how many edits there were since its search keys were read
);
CREATE INDEX xi_edit_original ON xi_edit (original);
CREATE INDEX xi_edit_unkeyed ON xi_edit (no) WHERE unkeyed > 0;

-- The messages that a mapping has split a copy into.
CREATE TABLE xi_part (
    id      text COLLATE "C" NOT NULL,
    no      bigint NOT NULL,
    whole   text COLLATE "C" NOT NULL,  -- the id before the split
    state   text NOT NULL,              -- OPEN, TRIED or DELIVERED
    report  text NOT NULL,              -- the kind of its latest acknowledgment, or empty
    PRIMARY KEY (id, no)
) /* WITHOUT ROWID */;
CREATE INDEX xi_part_report ON xi_part (no, report);

-- The names that copies have claimed for their files, unless a name holds its message's id.
CREATE TABLE xi_name (
    place   text COLLATE "C" PRIMARY KEY,  -- a hash of the server and the path
    no      bigint NOT NULL,
    holder  text COLLATE "C" NOT NULL,     -- tells the messages and receivers of one copy apart
    name    text NOT NULL
) /* WITHOUT ROWID */;
CREATE INDEX xi_name_no ON xi_name (no, holder);

-- The files that sources have read in place.
CREATE TABLE xi_file (
    file     text COLLATE "C" PRIMARY KEY,  -- a hash of the sender, the server and the path
    version  text COLLATE "C" NOT NULL,     -- the id under which it was taken last
    source   text COLLATE "C" NOT NULL,     -- who has listed it last
    missed   bigint NOT NULL                -- since when its listings lack it; or 0
) /* WITHOUT ROWID */;

CREATE TABLE xi_chunk (
    upload  bigint NOT NULL,
    n       integer NOT NULL,
    data    bytea NOT NULL,
    PRIMARY KEY (upload, n)
);

-- Chunks that no payload refers to: not yet, or (touched is -1) no longer.
CREATE TABLE xi_upload (
    upload   bigint PRIMARY KEY,
    touched  bigint NOT NULL
);

CREATE TABLE xi_attempt (
    no       bigint NOT NULL,
    attempt  integer NOT NULL,
    ended    bigint NOT NULL,
    error    text NOT NULL,  -- or the note on a delivery, which has a row only if it has a note
    PRIMARY KEY (no, attempt)
);

CREATE TABLE xi_acknowledgment (
    no        bigint NOT NULL,
    kind      text NOT NULL,
    received  bigint NOT NULL,
    status    text NOT NULL,
    detail    text NOT NULL
);
CREATE INDEX xi_acknowledgment_no ON xi_acknowledgment (no, received);

CREATE TABLE xi_count (
    queue         text COLLATE "C" NOT NULL,
    receiver      text COLLATE "C" NOT NULL,
    priority      integer NOT NULL,
    depth         bigint NOT NULL,
    kept_failed   bigint NOT NULL,
    kept_expired  bigint NOT NULL,
    accepted      bigint NOT NULL,
    delivered     bigint NOT NULL,
    retried       bigint NOT NULL,
    failed        bigint NOT NULL,
    expired       bigint NOT NULL,
    cancelled     bigint NOT NULL,
    waited        bigint NOT NULL,
    kept_conflicts bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (queue, receiver, priority)
) /* WITHOUT ROWID */;

-- A receiver's latest run of failures. It lasts while the receiver's count of deliveries stays the same.
CREATE TABLE xi_failure (
    queue      text COLLATE "C" NOT NULL,
    receiver   text COLLATE "C" NOT NULL,
    delivered  bigint NOT NULL,
    since      bigint NOT NULL,
    latest     bigint NOT NULL,
    error      text NOT NULL,
    PRIMARY KEY (queue, receiver)
);

-- The attempts under way that have lasted a moment, or follow a crash. A row counts while its copy is ready and has
-- this many attempts.
CREATE TABLE xi_delivery (
    no        bigint PRIMARY KEY,
    node      bigint NOT NULL,
    attempts  integer NOT NULL,
    since     bigint NOT NULL,
    hangs     integer NOT NULL,  -- 1 if its receiver has long answered no call
    crashes   integer NOT NULL   -- at how many crashes it was under way, should its node die now
);

CREATE TABLE xi_pause (
    receiver  text PRIMARY KEY,
    operator  text NOT NULL,
    since     bigint NOT NULL
);

-- These times are the database's, so that the nodes' clocks need not agree.
CREATE TABLE xi_node (
    node     bigint PRIMARY KEY,
    name     text NOT NULL,
    rules    text NOT NULL,
    started  bigint NOT NULL,
    seen     bigint NOT NULL,
    lease    bigint NOT NULL,
    epoch    bigint NOT NULL   -- the latest that it has noticed
);

-- The messages that an entry of the log of changes is about.
CREATE TABLE xi_change_message (
    no     bigint NOT NULL,
    entry  bigint NOT NULL,
    PRIMARY KEY (no, entry)
) /* WITHOUT ROWID */;

-- What happens too often for a line each. Tallies.Kind says what the two names are.
CREATE TABLE xi_tally (
    kind     integer NOT NULL,
    who      text COLLATE "C" NOT NULL,
    what     text COLLATE "C" NOT NULL,
    total    bigint NOT NULL,
    since    bigint NOT NULL,
    latest   bigint NOT NULL,
    PRIMARY KEY (kind, who, what)
) /* WITHOUT ROWID */;

-- The payloads whose routing entry has a period of its own for them.
CREATE TABLE xi_keep (
    no    bigint PRIMARY KEY,
    span  bigint NOT NULL,
    due   bigint NOT NULL   -- when the purge looks at it next
);
CREATE INDEX xi_keep_due ON xi_keep (due);

-- The documents that are kept beside a message's own. They go with its payload.
CREATE TABLE xi_document (
    no       bigint NOT NULL,
    kind     text NOT NULL,
    payload  bigint NOT NULL,
    upload   bigint NOT NULL,  -- these two as in xi_payload
    data     bytea NOT NULL,
    PRIMARY KEY (no, kind)
);
CREATE INDEX xi_document_payload ON xi_document (payload);

CREATE TABLE xi_change (
    no        bigint PRIMARY KEY,
    made      bigint NOT NULL,
    operator  text NOT NULL,
    action    text NOT NULL,
    detail    text NOT NULL
);

-- What has happened to messages, and has not been made into alerts yet. Empty unless the rules have alerts.
CREATE TABLE xi_event (
    happened  bigint NOT NULL,
    salt      bigint NOT NULL,  -- random
    no        bigint NOT NULL,
    status    text NOT NULL,
    PRIMARY KEY (happened, salt)
);

-- One row, with what the alerts have told so far.
CREATE TABLE xi_alerting (
    version  bigint PRIMARY KEY,
    memory   text NOT NULL
);
INSERT INTO xi_alerting VALUES (0, '{}');

INSERT INTO xi_store VALUES (2, 1, 0, 0);
