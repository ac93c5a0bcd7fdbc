-- Scopes and kinds ---------------------------------------------------------------------------------

-- A wallet's scope is its server, or a tournament in it. A tournament's pool is a wallet with no user.
ALTER TABLE wallets ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
DROP INDEX IF EXISTS wallets_by_user;
CREATE UNIQUE INDEX wallets_by_user ON wallets (server, user, tournament);
DROP INDEX IF EXISTS wallets_by_balance;
CREATE INDEX wallets_by_balance ON wallets (server, tournament, balance DESC) WHERE user IS NOT NULL;

ALTER TABLE rounds ADD COLUMN kind TEXT NOT NULL DEFAULT 'solo';  -- solo, table, heat or final
ALTER TABLE rounds ADD COLUMN tournament INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN language TEXT;  -- of its message; NULL for English
ALTER TABLE rounds ADD COLUMN day INTEGER;  -- on which a player opened it, by Discord's clock
ALTER TABLE rounds DROP COLUMN scene;
UPDATE rounds SET kind = 'table' WHERE table_bet IS NOT NULL;

-- Clocks -------------------------------------------------------------------------------------------

ALTER TABLE live RENAME TO pending;
ALTER TABLE pending ADD COLUMN unseen INTEGER;    -- the progress that must be shown before the clock starts
ALTER TABLE pending ADD COLUMN choices_due REAL;  -- when a table's first choices are due
ALTER TABLE seats ADD COLUMN chosen TEXT;         -- a move that waits for the seat's turn

-- Players ------------------------------------------------------------------------------------------

ALTER TABLE wallets ADD COLUMN in_words INTEGER NOT NULL DEFAULT 0;  -- cards as words, not art
ALTER TABLE wallets ADD COLUMN language TEXT;                        -- NULL follows their Discord
ALTER TABLE stats ADD COLUMN best_win_round INTEGER NOT NULL DEFAULT 0;  -- `rounds` when it was set
ALTER TABLE stats ADD COLUMN best_streak_round INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN hinted_moves INTEGER NOT NULL DEFAULT 0;

-- A hinted move counts as missed in the ranked accuracy. A reset starts stats again, so a player's stats
-- cover only their last `rounds` rounds.
UPDATE stats SET hinted_moves = (
    SELECT coalesce(sum(length(moves) - length(replace(moves, '?', ''))), 0) FROM (
        SELECT moves, ungraded, row_number() OVER (ORDER BY round DESC) AS back
        FROM seats WHERE wallet = stats.wallet AND net IS NOT NULL
    ) WHERE back <= stats.rounds AND NOT ungraded
) WHERE wallet IN (SELECT wallet FROM seats WHERE instr(moves, '?'));
UPDATE stats SET accuracy = 1.0 * best_moves / (moves + hinted_moves)
WHERE hinted_moves AND moves + hinted_moves >= 50;

ALTER TABLE drills ADD COLUMN earned INTEGER NOT NULL DEFAULT 0;  -- right answers toward the next payment
ALTER TABLE drills ADD COLUMN paid_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drills ADD COLUMN paid_times INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drills ADD COLUMN topic TEXT NOT NULL DEFAULT 'everything';
ALTER TABLE drills ADD COLUMN preset TEXT;    -- NULL for the server's rules
ALTER TABLE drills ADD COLUMN progress TEXT;  -- JSON: the set so far, or the shoe that is being counted

CREATE TABLE drill_sets (
    wallet  INTEGER NOT NULL REFERENCES drills ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    topic   TEXT NOT NULL,
    correct INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (wallet, number)
) STRICT, WITHOUT ROWID;

-- Moderation ---------------------------------------------------------------------------------------

ALTER TABLE holds RENAME TO restrictions;
UPDATE meta SET key = 'restriction_key' WHERE key = 'hold_key';
ALTER TABLE restrictions ADD COLUMN barred_until INTEGER;  -- NULL for a bar with no end
ALTER TABLE restrictions ADD COLUMN server INTEGER;        -- NULL if it was stored under schema 1
ALTER TABLE servers ADD COLUMN removed_at INTEGER;         -- when the server removed the bot

-- These lead from a server to its gifts, grants and imports. Bets and payouts do not pay for them.
CREATE INDEX memos_by_server ON memos (server);
CREATE INDEX ledger_by_memo ON ledger (memo) WHERE memo IS NOT NULL;

-- Who is left off the boards, and when Discord was last asked about them.
CREATE TABLE memberships (
    wallet     INTEGER PRIMARY KEY REFERENCES wallets,
    has_left   INTEGER NOT NULL DEFAULT 0,
    checked_at INTEGER NOT NULL DEFAULT 0,
    barred     INTEGER NOT NULL DEFAULT 0  -- a copy, as SQL cannot join on the hash in `restrictions`
) STRICT;

-- What is still to be posted to a server's log channel.
CREATE TABLE log_posts (
    id    INTEGER PRIMARY KEY,
    memo  INTEGER NOT NULL REFERENCES memos,
    event TEXT NOT NULL,  -- JSON
    at    INTEGER NOT NULL
) STRICT;

-- Contests -----------------------------------------------------------------------------------------

CREATE TABLE tournaments (
    id          INTEGER PRIMARY KEY,
    server      INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    rules       TEXT NOT NULL,
    language    TEXT,
    starts_in   INTEGER NOT NULL,  -- minutes, as is the next
    minutes     INTEGER NOT NULL,
    hands       INTEGER NOT NULL,
    final_hands INTEGER NOT NULL,
    buy_in      INTEGER NOT NULL,
    prize       INTEGER NOT NULL,  -- what the house adds
    pool        INTEGER REFERENCES wallets,
    stage       TEXT NOT NULL,
    deadline    REAL,
    time_left   REAL,              -- of the heats, as last noted; NULL until their board is shown
    number      INTEGER NOT NULL DEFAULT 0,  -- of the final's present round
    round       INTEGER,
    memo        INTEGER REFERENCES memos,    -- who pressed for the present stage, with their name
    message     INTEGER,
    announced   INTEGER NOT NULL DEFAULT 0,  -- whether its end has been shown
    opened_at   INTEGER NOT NULL,
    ended_at    INTEGER
) STRICT;
CREATE INDEX tournaments_by_server ON tournaments (server);
CREATE UNIQUE INDEX one_open_tournament ON tournaments (server) WHERE ended_at IS NULL;
CREATE INDEX tournaments_to_show ON tournaments (id) WHERE NOT announced;

CREATE TABLE entrants (
    id         INTEGER PRIMARY KEY,  -- the order of entry
    tournament INTEGER NOT NULL REFERENCES tournaments,
    wallet     INTEGER NOT NULL REFERENCES wallets,         -- pays the buy-in and takes the prize
    stack      INTEGER NOT NULL UNIQUE REFERENCES wallets,
    forfeited  INTEGER NOT NULL DEFAULT 0,
    hands      INTEGER NOT NULL DEFAULT 0,  -- dealt in the heats
    chips      INTEGER NOT NULL,            -- the stack after their last hand of the heats
    final      TEXT,                        -- a finalist's stack at the start and after each round
    next_bet   INTEGER,                     -- noted in secret, in the final
    next_seed  TEXT,
    place      INTEGER,
    prize      INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament, wallet)
) STRICT;
CREATE INDEX entrants_by_wallet ON entrants (wallet);
CREATE INDEX winners ON entrants (tournament) WHERE place = 1;
CREATE INDEX entrants_by_chips ON entrants (tournament, hands > 0 DESC, chips DESC) WHERE NOT forfeited;

CREATE TABLE seasons (
    wallet     INTEGER NOT NULL REFERENCES wallets,
    period     TEXT NOT NULL,  -- '2027-W03' or '2027-01'
    server     INTEGER NOT NULL,
    rounds     INTEGER NOT NULL DEFAULT 0,
    won        INTEGER NOT NULL DEFAULT 0,
    moves      INTEGER NOT NULL DEFAULT 0,  -- with the hinted ones
    best_moves INTEGER NOT NULL DEFAULT 0,
    accuracy   REAL,                        -- NULL until there are enough moves to rank
    PRIMARY KEY (wallet, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX seasons_by_won ON seasons (server, period, won DESC);
CREATE INDEX seasons_by_rounds ON seasons (server, period, rounds DESC);
CREATE INDEX seasons_by_accuracy ON seasons (server, period, accuracy DESC) WHERE accuracy IS NOT NULL;

CREATE TABLE puzzles (
    id     INTEGER PRIMARY KEY,
    server INTEGER NOT NULL,
    day    INTEGER NOT NULL,
    rules  TEXT NOT NULL,
    hands  TEXT NOT NULL,  -- JSON: [[the upcard and the hand, {each move: its worth, best first}], ...]
    UNIQUE (server, day)
) STRICT;

CREATE TABLE puzzle_answers (
    wallet INTEGER NOT NULL REFERENCES wallets,
    day    INTEGER NOT NULL,
    puzzle INTEGER NOT NULL REFERENCES puzzles,
    moves  TEXT NOT NULL,
    marks  TEXT,  -- once finished, 1 for each right answer: '11010'
    shared INTEGER NOT NULL,
    PRIMARY KEY (wallet, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX answers_by_puzzle ON puzzle_answers (puzzle, marks);
