-- Times are microseconds since 1970, flags are 0 or 1, and hashes are 32 bytes.
-- Large values come last in their row or have a table of their own, so that scans and updates pass them by.

-- The last id given out of each kind. Writers lock this row first.
CREATE TABLE counters (
    id BIGINT PRIMARY KEY CHECK (id = 1),
    item BIGINT NOT NULL DEFAULT 0,
    mail BIGINT NOT NULL DEFAULT 0,
    file BIGINT NOT NULL DEFAULT 0,
    task BIGINT NOT NULL DEFAULT 0,
    token BIGINT NOT NULL DEFAULT 0,
    entry BIGINT NOT NULL DEFAULT 0,
    transition BIGINT NOT NULL DEFAULT 0,
    cause BIGINT NOT NULL DEFAULT 0
);
INSERT INTO counters (id) VALUES (1);

CREATE TABLE items (
    id BIGINT PRIMARY KEY,
    folder TEXT COLLATE "C" NOT NULL,
    workflow TEXT,
    definition BYTEA,
    state TEXT COLLATE "C" NOT NULL,
    open BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    auto_due BIGINT NOT NULL,
    wake_at BIGINT,
    wake_after_mail BIGINT NOT NULL,
    created BIGINT NOT NULL,
    deadline BIGINT,
    chain_length BIGINT NOT NULL,
    chain_hash BYTEA NOT NULL,
    error TEXT,
    submitter TEXT NOT NULL,
    subject TEXT NOT NULL,
    fields TEXT NOT NULL,
    progress TEXT NOT NULL
);
CREATE INDEX items_place ON items (open, folder, id, state) WHERE deleted = 0;
CREATE INDEX items_wake ON items (wake_after_mail, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX items_auto_due ON items (id, folder) WHERE auto_due = 1;
CREATE INDEX items_error ON items (id) WHERE error IS NOT NULL;

CREATE TABLE item_texts (
    id BIGINT PRIMARY KEY,
    text TEXT NOT NULL
);

-- A Bloom filter of the runs of three bytes in an item; see src/store/search.rs.
CREATE TABLE item_trigrams (
    id BIGINT PRIMARY KEY,
    t0 BIGINT, t1 BIGINT, t2 BIGINT, t3 BIGINT, t4 BIGINT, t5 BIGINT, t6 BIGINT, t7 BIGINT,
    t8 BIGINT, t9 BIGINT, t10 BIGINT, t11 BIGINT, t12 BIGINT, t13 BIGINT, t14 BIGINT, t15 BIGINT,
    t16 BIGINT, t17 BIGINT, t18 BIGINT, t19 BIGINT, t20 BIGINT, t21 BIGINT, t22 BIGINT, t23 BIGINT,
    t24 BIGINT, t25 BIGINT, t26 BIGINT, t27 BIGINT, t28 BIGINT, t29 BIGINT, t30 BIGINT, t31 BIGINT
);

-- Who has been asked about an open item and has not answered.
CREATE TABLE waiting (
    person TEXT COLLATE "C" NOT NULL,
    item BIGINT NOT NULL,
    PRIMARY KEY (person, item)
);

CREATE TABLE history (
    item BIGINT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    event TEXT NOT NULL,
    content_hash BYTEA NOT NULL,
    hash BYTEA NOT NULL,
    facts TEXT NOT NULL,
    content TEXT,
    PRIMARY KEY (item, number)
);

-- Received mail. `fate` is 'taken', 'held' or 'dropped'; held mail has `hold` and `reason`.
-- `raw` lacks the files that `cuts` lists, which are in `blobs`. `size` counts them too.
CREATE TABLE mails (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    source TEXT NOT NULL,
    left_at TEXT,
    sender TEXT,
    proof TEXT NOT NULL,
    seen_key BIGINT NOT NULL,
    fingerprint BYTEA NOT NULL,
    folder TEXT COLLATE "C",
    item BIGINT,
    fate TEXT NOT NULL,
    hold TEXT,
    reason TEXT,
    subject TEXT NOT NULL,
    people TEXT NOT NULL,
    size BIGINT NOT NULL,
    cuts TEXT,
    raw BYTEA NOT NULL
);
CREATE INDEX mails_item ON mails (item) WHERE item IS NOT NULL;
CREATE INDEX mails_held ON mails (id) WHERE fate = 'held';

-- The index on `mails.seen_key`. Its keys are random, so in one large index each new mail would dirty a page of
-- its own. They gather in the small table instead, and move to the large one in bulk.
CREATE TABLE seen_lately (
    key BIGINT NOT NULL,
    mail BIGINT NOT NULL,
    PRIMARY KEY (key, mail)
);
CREATE TABLE seen (
    key BIGINT NOT NULL,
    mail BIGINT NOT NULL,
    PRIMARY KEY (key, mail)
);

CREATE TABLE blobs (
    sha256 BYTEA PRIMARY KEY,
    content BYTEA NOT NULL
);

CREATE TABLE files (
    id BIGINT PRIMARY KEY,
    item BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    state TEXT COLLATE "C",
    family TEXT,
    content_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    sha256 BYTEA NOT NULL,
    replaced BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    with_comment BIGINT NOT NULL,
    -- A hash of `family`, which may be too long for an index.
    family_key BYTEA
);
CREATE INDEX files_item ON files (item, id);
CREATE INDEX files_family ON files (family_key, version) WHERE family_key IS NOT NULL;
CREATE INDEX files_blob ON files (sha256) WHERE deleted = 0;

CREATE TABLE tokens (
    id BIGINT PRIMARY KEY,
    secret BYTEA NOT NULL,
    recipient TEXT COLLATE "C" NOT NULL,
    purpose TEXT NOT NULL,
    shown TEXT NOT NULL
);

-- `kind` is 'send', 'job', 'close_digest', 'schedule' or 'poll', and stays when the work is erased.
-- A letter has no `work` but a `recipient` and a row in `letters`, of `size` bytes.
-- `ended` is set on finished tasks and no others.
CREATE TABLE tasks (
    id BIGINT PRIMARY KEY,
    state TEXT COLLATE "C" NOT NULL,
    created BIGINT NOT NULL,
    due BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    claim BIGINT,
    cause BIGINT,
    ended BIGINT,
    lease_until BIGINT,
    lane TEXT COLLATE "C" NOT NULL,
    kind TEXT COLLATE "C" NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    key TEXT COLLATE "C",
    priority BIGINT NOT NULL,
    item BIGINT,
    next BIGINT,
    size BIGINT NOT NULL,
    recipient TEXT COLLATE "C",
    error TEXT,
    result TEXT,
    work TEXT
);
CREATE INDEX tasks_queue ON tasks (state, lane, name, priority, due, id, kind) WHERE state <> 'done';
CREATE UNIQUE INDEX tasks_key ON tasks (key) WHERE key IS NOT NULL AND ended IS NULL;
CREATE INDEX tasks_cause ON tasks (cause) WHERE kind = 'job' AND ended IS NULL;
CREATE INDEX tasks_item ON tasks (item) WHERE item IS NOT NULL;

-- By the id of their task. `head` is the rest of the letter as JSON. `body` is one LZ4 block after its unpacked size:
-- the text's length, the text and the HTML. Both numbers are 32 bits, lowest byte first.
CREATE TABLE letters (
    id BIGINT PRIMARY KEY,
    subject TEXT NOT NULL,
    head TEXT NOT NULL,
    body BYTEA NOT NULL
);

CREATE TABLE digest_entries (
    id BIGINT PRIMARY KEY,
    digest TEXT COLLATE "C" NOT NULL,
    recipient TEXT COLLATE "C" NOT NULL,
    at BIGINT NOT NULL,
    cause BIGINT,
    item BIGINT,
    news TEXT NOT NULL
);
CREATE INDEX digest_entries_key ON digest_entries (digest, recipient, id, cause);
CREATE INDEX digest_entries_item ON digest_entries (item) WHERE item IS NOT NULL;

CREATE TABLE definitions (
    hash BYTEA PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL,
    adhoc BIGINT NOT NULL,
    toml TEXT NOT NULL,
    script TEXT
);

CREATE TABLE delegations (
    person TEXT COLLATE "C" PRIMARY KEY,
    delegate TEXT NOT NULL,
    starts BIGINT NOT NULL,
    until BIGINT NOT NULL
);

CREATE TABLE tallies (
    key TEXT COLLATE "C" PRIMARY KEY,
    since BIGINT NOT NULL,
    count BIGINT NOT NULL
);

-- Mailboxes. `rescan` is set in a backup: mail taken after it was made has to be found again.
CREATE TABLE sources (
    name TEXT COLLATE "C" PRIMARY KEY,
    claim BIGINT,
    lease_until BIGINT,
    read_until BIGINT,
    last_poll BIGINT,
    rescan BIGINT NOT NULL DEFAULT 0,
    error TEXT,
    mark TEXT,
    cursor TEXT
);

-- How many letters were handed to the senders, and when.
CREATE TABLE sends (
    at BIGINT PRIMARY KEY,
    count BIGINT NOT NULL
);

-- `what` is 'site', 'sending', 'jobs' or 'job:NAME'.
CREATE TABLE pauses (
    what TEXT PRIMARY KEY,
    until BIGINT,
    reason TEXT NOT NULL
);

-- Small named texts, such as OAuth refresh tokens.
CREATE TABLE memos (
    name TEXT COLLATE "C" PRIMARY KEY,
    value TEXT NOT NULL
);

-- Compressing a mail takes several times as long as storing it, and a row that fits a page needs no TOAST.
ALTER TABLE mails ALTER raw SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
ALTER TABLE item_texts ALTER text SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
ALTER TABLE letters ALTER body SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
ALTER TABLE blobs ALTER content SET STORAGE EXTERNAL;
