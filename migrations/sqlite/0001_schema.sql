-- Times are microseconds since 1970, flags are 0 or 1, and hashes are 32 bytes.
-- Large values come last in their row or have a table of their own, so that scans and updates pass them by.

-- The last id given out of each kind. Writers lock this row first.
CREATE TABLE counters (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    item INTEGER NOT NULL DEFAULT 0,
    mail INTEGER NOT NULL DEFAULT 0,
    file INTEGER NOT NULL DEFAULT 0,
    task INTEGER NOT NULL DEFAULT 0,
    token INTEGER NOT NULL DEFAULT 0,
    entry INTEGER NOT NULL DEFAULT 0,
    transition INTEGER NOT NULL DEFAULT 0,
    cause INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO counters (id) VALUES (1);

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    folder TEXT NOT NULL,
    workflow TEXT,
    definition BLOB,
    state TEXT NOT NULL,
    open INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    auto_due INTEGER NOT NULL,
    wake_at INTEGER,
    wake_after_mail INTEGER NOT NULL,
    created INTEGER NOT NULL,
    deadline INTEGER,
    chain_length INTEGER NOT NULL,
    chain_hash BLOB NOT NULL,
    error TEXT,
    submitter TEXT NOT NULL,
    subject TEXT NOT NULL,
    fields TEXT NOT NULL,
    progress TEXT NOT NULL
) STRICT;
CREATE INDEX items_place ON items (open, folder, id, state) WHERE deleted = 0;
CREATE INDEX items_wake ON items (wake_after_mail, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX items_auto_due ON items (id, folder) WHERE auto_due = 1;
CREATE INDEX items_error ON items (id) WHERE error IS NOT NULL;

CREATE TABLE item_texts (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

-- A Bloom filter of the runs of three bytes in an item; see src/store/search.rs.
CREATE TABLE item_trigrams (
    id INTEGER PRIMARY KEY,
    t0 INTEGER, t1 INTEGER, t2 INTEGER, t3 INTEGER, t4 INTEGER, t5 INTEGER, t6 INTEGER, t7 INTEGER,
    t8 INTEGER, t9 INTEGER, t10 INTEGER, t11 INTEGER, t12 INTEGER, t13 INTEGER, t14 INTEGER, t15 INTEGER,
    t16 INTEGER, t17 INTEGER, t18 INTEGER, t19 INTEGER, t20 INTEGER, t21 INTEGER, t22 INTEGER, t23 INTEGER,
    t24 INTEGER, t25 INTEGER, t26 INTEGER, t27 INTEGER, t28 INTEGER, t29 INTEGER, t30 INTEGER, t31 INTEGER
) STRICT;

-- Who has been asked about an open item and has not answered.
CREATE TABLE waiting (
    person TEXT NOT NULL,
    item INTEGER NOT NULL,
    PRIMARY KEY (person, item)
) STRICT, WITHOUT ROWID;

CREATE TABLE history (
    item INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    event TEXT NOT NULL,
    content_hash BLOB NOT NULL,
    hash BLOB NOT NULL,
    facts TEXT NOT NULL,
    content TEXT,
    PRIMARY KEY (item, number)
) STRICT, WITHOUT ROWID;

-- Received mail. `fate` is 'taken', 'held' or 'dropped'; held mail has `hold` and `reason`.
-- `raw` lacks the files that `cuts` lists, which are in `blobs`. `size` counts them too.
CREATE TABLE mails (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    source TEXT NOT NULL,
    left_at TEXT,
    sender TEXT,
    proof TEXT NOT NULL,
    seen_key INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    folder TEXT,
    item INTEGER,
    fate TEXT NOT NULL,
    hold TEXT,
    reason TEXT,
    subject TEXT NOT NULL,
    people TEXT NOT NULL,
    size INTEGER NOT NULL,
    cuts TEXT,
    raw BLOB NOT NULL
) STRICT;
CREATE INDEX mails_item ON mails (item) WHERE item IS NOT NULL;
CREATE INDEX mails_held ON mails (id) WHERE fate = 'held';

-- The index on `mails.seen_key`. Its keys are random, so in one large index each new mail would dirty a page of
-- its own. They gather in the small table instead, and move to the large one in bulk.
CREATE TABLE seen_lately (
    key INTEGER NOT NULL,
    mail INTEGER NOT NULL,
    PRIMARY KEY (key, mail)
) STRICT, WITHOUT ROWID;
CREATE TABLE seen (
    key INTEGER NOT NULL,
    mail INTEGER NOT NULL,
    PRIMARY KEY (key, mail)
) STRICT, WITHOUT ROWID;

CREATE TABLE blobs (
    sha256 BLOB PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    item INTEGER NOT NULL,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    state TEXT,
    family TEXT,
    content_type TEXT NOT NULL,
    size INTEGER NOT NULL,
    sha256 BLOB NOT NULL,
    replaced INTEGER NOT NULL,
    deleted INTEGER NOT NULL,
    with_comment INTEGER NOT NULL,
    -- A hash of `family`, which may be too long for an index.
    family_key BLOB
) STRICT;
CREATE INDEX files_item ON files (item, id);
CREATE INDEX files_family ON files (family_key, version) WHERE family_key IS NOT NULL;
CREATE INDEX files_blob ON files (sha256) WHERE deleted = 0;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    secret BLOB NOT NULL,
    recipient TEXT NOT NULL,
    purpose TEXT NOT NULL,
    shown TEXT NOT NULL
) STRICT;

-- `kind` is 'send', 'job', 'close_digest', 'schedule' or 'poll', and stays when the work is erased.
-- A letter has no `work` but a `recipient` and a row in `letters`, of `size` bytes.
-- `ended` is set on finished tasks and no others.
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY,
    state TEXT NOT NULL,
    created INTEGER NOT NULL,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    claim INTEGER,
    cause INTEGER,
    ended INTEGER,
    lease_until INTEGER,
    lane TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT,
    priority INTEGER NOT NULL,
    item INTEGER,
    next INTEGER,
    size INTEGER NOT NULL,
    recipient TEXT,
    error TEXT,
    result TEXT,
    work TEXT
) STRICT;
-- SQLite uses it only for a query that says `state <> 'done'` in so many words.
CREATE INDEX tasks_queue ON tasks (state, lane, name, priority, due, id, kind) WHERE state <> 'done';
CREATE UNIQUE INDEX tasks_key ON tasks (key) WHERE key IS NOT NULL AND ended IS NULL;
CREATE INDEX tasks_cause ON tasks (cause) WHERE kind = 'job' AND ended IS NULL;
CREATE INDEX tasks_item ON tasks (item) WHERE item IS NOT NULL;

-- By the id of their task. `head` is the rest of the letter as JSON. `body` is one LZ4 block after its unpacked size:
-- the text's length, the text and the HTML. Both numbers are 32 bits, lowest byte first.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    head TEXT NOT NULL,
    body BLOB NOT NULL
) STRICT;

CREATE TABLE digest_entries (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,
    recipient TEXT NOT NULL,
    at INTEGER NOT NULL,
    cause INTEGER,
    item INTEGER,
    news TEXT NOT NULL
) STRICT;
CREATE INDEX digest_entries_key ON digest_entries (digest, recipient, id, cause);
CREATE INDEX digest_entries_item ON digest_entries (item) WHERE item IS NOT NULL;

CREATE TABLE definitions (
    hash BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    adhoc INTEGER NOT NULL,
    toml TEXT NOT NULL,
    script TEXT
) STRICT;

CREATE TABLE delegations (
    person TEXT PRIMARY KEY,
    delegate TEXT NOT NULL,
    starts INTEGER NOT NULL,
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tallies (
    key TEXT PRIMARY KEY,
    since INTEGER NOT NULL,
    count INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Mailboxes. `rescan` is set in a backup: mail taken after it was made has to be found again.
CREATE TABLE sources (
    name TEXT PRIMARY KEY,
    claim INTEGER,
    lease_until INTEGER,
    read_until INTEGER,
    last_poll INTEGER,
    rescan INTEGER NOT NULL DEFAULT 0,
    error TEXT,
    mark TEXT,
    cursor TEXT
) STRICT;

-- How many letters were handed to the senders, and when.
CREATE TABLE sends (
    at INTEGER PRIMARY KEY,
    count INTEGER NOT NULL
) STRICT;

-- `what` is 'site', 'sending', 'jobs' or 'job:NAME'.
CREATE TABLE pauses (
    what TEXT PRIMARY KEY,
    until INTEGER,
    reason TEXT NOT NULL
) STRICT;

-- Small named texts, such as OAuth refresh tokens.
CREATE TABLE memos (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
