-- Amounts are hundredths of a chip, times are Unix seconds, and days are UTC days since 1970.

CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO meta VALUES ('hold_key', randomblob(32));

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    settings TEXT NOT NULL  -- JSON: only what moderators have set, so the host's defaults fill the rest
) STRICT;

-- Everything else names a wallet and not a person, so clearing `user` forgets them and keeps the books.
CREATE TABLE wallets (
    id        INTEGER PRIMARY KEY,
    server    INTEGER NOT NULL,
    user      INTEGER,
    name      TEXT,
    balance   INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0),
    daily_day INTEGER NOT NULL DEFAULT 0,
    coaching  INTEGER NOT NULL DEFAULT 0,
    secret    BLOB  -- deals the next solo round
) STRICT;
CREATE UNIQUE INDEX wallets_by_user ON wallets (server, user);
CREATE INDEX wallets_by_balance ON wallets (server, balance DESC) WHERE user IS NOT NULL;

-- The people and words behind ledger rows. They can be erased; the ledger cannot.
CREATE TABLE memos (
    id      INTEGER PRIMARY KEY,
    server  INTEGER NOT NULL,
    actor   INTEGER,
    subject INTEGER,
    reason  TEXT
) STRICT;

CREATE TABLE ledger (
    id     INTEGER PRIMARY KEY,
    wallet INTEGER NOT NULL REFERENCES wallets,
    amount INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    round  INTEGER,  -- no foreign key: the amount outlives a deleted round
    memo   INTEGER REFERENCES memos
) STRICT;
CREATE INDEX ledger_by_wallet ON ledger (wallet);

-- The only way that a balance changes. The CHECK on wallets makes every debit a guarded one.
CREATE TRIGGER ledger_moves_chips AFTER INSERT ON ledger
BEGIN UPDATE wallets SET balance = balance + new.amount WHERE id = new.wallet; END;
CREATE TRIGGER ledger_is_never_changed BEFORE UPDATE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_is_never_cut BEFORE DELETE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TABLE rounds (
    id        INTEGER PRIMARY KEY,
    format    INTEGER NOT NULL,  -- of the round record
    server    INTEGER NOT NULL,
    state     TEXT NOT NULL CHECK (state IN ('lobby', 'open', 'finished', 'closed')),
    rules     TEXT NOT NULL,     -- decks, soft17, das, surrender, blackjack_pays: '6 stand 1 1 3:2'
    secret    BLOB NOT NULL,
    table_bet INTEGER,           -- what Join stakes; NULL for a solo round
    scene     INTEGER NOT NULL,
    next      INTEGER,           -- the round that Again started
    opened_at INTEGER NOT NULL,
    dealer    TEXT               -- once finished: '9D 3S 8S'
) STRICT;

CREATE TABLE seats (
    round    INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    position INTEGER NOT NULL,
    wallet   INTEGER NOT NULL REFERENCES wallets,
    bet      INTEGER NOT NULL,
    seed     TEXT NOT NULL,
    moves    TEXT NOT NULL DEFAULT '',    -- 'hit? stand': ? hinted, ! made for the player, $ short of chips
    hinted   INTEGER NOT NULL DEFAULT 0,  -- about the move to come
    hands    TEXT,                        -- once finished: '8S 3H TD,8D KC'
    net      INTEGER,                     -- NULL while the seat is open
    ungraded INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (round, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_wallet ON seats (wallet, round);
CREATE UNIQUE INDEX one_open_seat ON seats (wallet) WHERE net IS NULL;
CREATE INDEX seats_to_grade ON seats (round) WHERE ungraded;

-- Rounds that are waiting for a player, or whose last state is still to be shown.
CREATE TABLE live (
    round    INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
    deadline REAL,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    token    TEXT NOT NULL,  -- of an interaction that may edit the message
    token_at INTEGER NOT NULL
) STRICT;

-- Interactions that have been acted on, so that a repeat changes nothing.
CREATE TABLE receipts (id INTEGER PRIMARY KEY, result INTEGER NOT NULL, at INTEGER NOT NULL) STRICT;

-- Keyed by a hash of the person, so that a hold outlasts the deletion of their data.
CREATE TABLE holds (
    key            BLOB PRIMARY KEY,
    break_until    INTEGER NOT NULL,
    barred         INTEGER NOT NULL,
    departed_until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE stats (
    wallet       INTEGER PRIMARY KEY REFERENCES wallets,
    server       INTEGER NOT NULL,
    rounds       INTEGER NOT NULL,
    wins         INTEGER NOT NULL,
    losses       INTEGER NOT NULL,
    blackjacks   INTEGER NOT NULL,
    staked       INTEGER NOT NULL,
    won          INTEGER NOT NULL,
    best_win     INTEGER NOT NULL,
    streak       INTEGER NOT NULL,  -- wins in a row, or losses if negative
    best_streak  INTEGER NOT NULL,
    worst_streak INTEGER NOT NULL,
    graded       INTEGER NOT NULL DEFAULT 0,
    graded_won   INTEGER NOT NULL DEFAULT 0,
    edge_cost    REAL NOT NULL DEFAULT 0,  -- expectations, not money: too small to round each time
    mistake_cost REAL NOT NULL DEFAULT 0,
    moves        INTEGER NOT NULL DEFAULT 0,
    best_moves   INTEGER NOT NULL DEFAULT 0,
    accuracy     REAL  -- NULL until there are enough moves to rank
) STRICT;
CREATE INDEX stats_by_won ON stats (server, won DESC);
CREATE INDEX stats_by_rounds ON stats (server, rounds DESC);
CREATE INDEX stats_by_accuracy ON stats (server, accuracy DESC) WHERE accuracy IS NOT NULL;

-- Winnings over time, thinned as they grow.
CREATE TABLE curves (
    wallet   INTEGER NOT NULL REFERENCES stats ON DELETE CASCADE,
    rounds   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    expected REAL NOT NULL,
    PRIMARY KEY (wallet, rounds)
) STRICT, WITHOUT ROWID;

CREATE TABLE habits (
    wallet  INTEGER NOT NULL REFERENCES stats ON DELETE CASCADE,
    holding TEXT NOT NULL,  -- 'hard 16', 'soft 18', 'pair 8' or 'insurance'
    upcard  INTEGER NOT NULL,
    played  TEXT NOT NULL,
    best    TEXT NOT NULL,
    times   INTEGER NOT NULL,
    cost    REAL NOT NULL,
    PRIMARY KEY (wallet, holding, upcard, played, best)
) STRICT, WITHOUT ROWID;

CREATE TABLE drills (
    wallet   INTEGER PRIMARY KEY REFERENCES wallets,
    answered INTEGER NOT NULL,
    correct  INTEGER NOT NULL,
    cards    TEXT NOT NULL,  -- the upcard, then the hand
    missed   TEXT NOT NULL   -- JSON: [[the answer count at which it comes back, cards], ...]
) STRICT;
