-- Work that is due at a time -----------------------------------------------------------------------

CREATE TABLE timers (
    work    TEXT NOT NULL,     -- see `Work` in timers.py
    subject INTEGER NOT NULL,  -- the id of the round or the tournament
    due     REAL NOT NULL,
    PRIMARY KEY (work, subject)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (due);

INSERT INTO timers SELECT 'turn', round, deadline FROM pending WHERE deadline NOT NULL;
INSERT INTO timers SELECT 'stage', id, deadline FROM tournaments WHERE deadline NOT NULL AND ended_at IS NULL;
INSERT INTO timers SELECT 'heats', id, 0 FROM tournaments WHERE stage = 'heats' AND time_left NOT NULL;
INSERT INTO timers SELECT 'final', tournaments.id, 0 FROM tournaments JOIN rounds ON rounds.id = round
WHERE stage = 'final' AND state IN ('finished', 'closed');
ALTER TABLE pending DROP COLUMN deadline;
ALTER TABLE tournaments DROP COLUMN deadline;

-- Only the token can edit a message that one person sees, and nothing tells whether it is still there.
ALTER TABLE pending ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pending ADD COLUMN follow_up INTEGER NOT NULL DEFAULT 0;
UPDATE pending SET private = 1 WHERE round IN (SELECT id FROM rounds WHERE id = round AND kind = 'heat');

-- Restrictions from schema 1 -----------------------------------------------------------------------

-- They do not say which server they belong to, and their bars did not take anyone off the boards.
-- A key names nobody, so each wallet's owner is tried.
CREATE TEMP TABLE restricted AS
SELECT wallets.id AS wallet, wallets.server, key, barred, barred_until
FROM (SELECT value FROM meta WHERE key = 'restriction_key' AND EXISTS (SELECT 1 FROM restrictions))
CROSS JOIN wallets CROSS JOIN restrictions ON key = restriction_key(value, wallets.server, user)
WHERE tournament = 0 AND user NOT NULL;

UPDATE restrictions SET server = restricted.server FROM restricted WHERE restricted.key = restrictions.key;
INSERT INTO memberships (wallet, barred) SELECT wallet, coalesce(barred_until, 1 << 62) FROM restricted WHERE barred
ON CONFLICT DO UPDATE SET barred = excluded.barred;
DROP TABLE restricted;
DELETE FROM meta WHERE key = 'bars_copied';

-- A backup's mark ----------------------------------------------------------------------------------

UPDATE meta SET key = 'backup', value = 1 WHERE key = 'commands' AND value = 'backup';

-- Players and tournaments --------------------------------------------------------------------------

ALTER TABLE wallets ADD COLUMN resealed INTEGER NOT NULL DEFAULT 0;  -- see `Wallet` in wallets.py
ALTER TABLE tournaments ADD COLUMN called INTEGER;  -- entrants after this id are still to be mentioned

-- Rankings -----------------------------------------------------------------------------------------

ALTER TABLE stats ADD COLUMN idle_moves INTEGER NOT NULL DEFAULT 0;  -- left to the clock
ALTER TABLE stats ADD COLUMN ranked_moves INTEGER AS (moves + hinted_moves + idle_moves);
-- Equal shares must be equal numbers, and adding to one left it a little off.
UPDATE stats SET accuracy = 1.0 * best_moves / ranked_moves WHERE accuracy NOT NULL;
DROP INDEX stats_by_accuracy;
CREATE INDEX stats_by_accuracy ON stats (server, accuracy DESC, ranked_moves DESC) WHERE accuracy IS NOT NULL;
DROP INDEX seasons_by_accuracy;
CREATE INDEX seasons_by_accuracy ON seasons (server, period, accuracy DESC, moves DESC)
WHERE accuracy IS NOT NULL;

ALTER TABLE memberships ADD COLUMN server INTEGER NOT NULL DEFAULT 0;
UPDATE memberships SET server = (SELECT server FROM wallets WHERE id = wallet);
CREATE INDEX off_the_boards ON memberships (server) WHERE has_left OR barred;

-- The calendar -------------------------------------------------------------------------------------

CREATE TABLE calendars (
    server     INTEGER PRIMARY KEY,
    channel    INTEGER NOT NULL,  -- of the morning post; 0 for none
    language   TEXT NOT NULL,     -- of whoever chose the channel
    owed       TEXT,              -- why a post may be due; see `Occasion` in calendars.py
    done_day   INTEGER NOT NULL,  -- the last morning that was posted, passed over or refused
    posted_day INTEGER NOT NULL,
    posted_in  INTEGER NOT NULL,
    fault      TEXT,              -- why Discord refused the last post
    role       INTEGER NOT NULL   -- the champion's; 0 for none
) STRICT;

CREATE TABLE series (
    server     INTEGER PRIMARY KEY,
    channel    INTEGER NOT NULL,
    language   TEXT NOT NULL,
    every      INTEGER NOT NULL,  -- days
    day        INTEGER NOT NULL,  -- the next date whose board has not opened
    minute     INTEGER NOT NULL,  -- of that day, by the server's wall clock
    tournament INTEGER,           -- the last that it opened
    unplayed   INTEGER NOT NULL,  -- how many in a row nobody played
    terms      TEXT NOT NULL      -- JSON
) STRICT;

-- Who has a champion's role from the bot. Discord cannot be asked without a privileged intent.
CREATE TABLE crowns (
    server INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    role   INTEGER NOT NULL,
    step   TEXT,  -- 'give' or 'take', until Discord confirms it
    fault  TEXT,  -- why the step failed
    PRIMARY KEY (server, user, role)
) STRICT, WITHOUT ROWID;

ALTER TABLE tournaments ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;  -- called off as the bot was away
INSERT INTO timers (work, subject, due)
SELECT 'reminder', id, due - 300 FROM timers JOIN tournaments ON work = 'stage' AND id = subject
WHERE stage = 'entry' AND starts_in > 60;

-- Duels --------------------------------------------------------------------------------------------

-- A duel is a tournament's final for two, with no heats and no board, so it counts as `announced` from
-- the start. Its entrants take no `place`, so that it makes nobody a champion.
ALTER TABLE tournaments ADD COLUMN duel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN winner INTEGER REFERENCES wallets;  -- of a duel; NULL after a tie
DROP INDEX one_open_tournament;
CREATE UNIQUE INDEX one_open_tournament ON tournaments (server) WHERE ended_at IS NULL AND NOT duel;
CREATE INDEX open_duels ON tournaments (server) WHERE ended_at IS NULL AND duel;

CREATE TABLE challenges (
    id        INTEGER PRIMARY KEY,  -- of the interaction that made it
    server    INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    maker     INTEGER NOT NULL,     -- a user, as is the rival
    name      TEXT NOT NULL,        -- the maker's
    joined_at REAL NOT NULL,        -- when the maker became a member
    rival     INTEGER,              -- NULL if anyone may accept
    stake     INTEGER NOT NULL,
    language  TEXT NOT NULL,
    lapses_at REAL NOT NULL,        -- by Discord's clock
    answer    TEXT,                 -- NULL while it is open
    token     TEXT                  -- edits its message; NULL once that shows the answer
) STRICT;
CREATE INDEX challenges_by_maker ON challenges (server, maker);

-- Discord is asked which commands it has at each start, so no note of them is kept.
DELETE FROM meta WHERE key IN ('commands', 'command_ids');

-- Private hands ------------------------------------------------------------------------------------

ALTER TABLE rounds ADD COLUMN private INTEGER NOT NULL DEFAULT 0;  -- dealt where only its player sees it
ALTER TABLE rounds ADD COLUMN posted INTEGER NOT NULL DEFAULT 0;   -- whether that player has used Share

ALTER TABLE wallets ADD COLUMN plays_privately INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN tips_off INTEGER NOT NULL DEFAULT 0;  -- in private hands too
ALTER TABLE wallets ADD COLUMN unseen_round INTEGER;  -- a private hand, until an answer has shown its end

-- The review ---------------------------------------------------------------------------------------

-- See drilled.py.
CREATE TABLE drilled (
    wallet       INTEGER NOT NULL REFERENCES wallets,
    holding      TEXT NOT NULL,
    upcard       INTEGER NOT NULL,
    met_before   INTEGER NOT NULL,
    right_before INTEGER NOT NULL,
    met_since    INTEGER NOT NULL,
    right_since  INTEGER NOT NULL,
    PRIMARY KEY (wallet, holding, upcard)
) STRICT, WITHOUT ROWID;

-- What a player is told once -----------------------------------------------------------------------

ALTER TABLE wallets ADD COLUMN told TEXT NOT NULL DEFAULT '';  -- see `Wallet` in wallets.py
ALTER TABLE wallets ADD COLUMN told_in INTEGER;
ALTER TABLE wallets ADD COLUMN had_note INTEGER NOT NULL DEFAULT 0;

-- Memos --------------------------------------------------------------------------------------------

-- With these, finding or erasing one person's memos does not read those of every gift in the server.
CREATE INDEX memos_by_actor ON memos (server, actor);
CREATE INDEX memos_by_subject ON memos (server, subject);
CREATE INDEX memos_with_reasons ON memos (server) WHERE reason NOT NULL;

-- A reason that waits for its question to be confirmed.
ALTER TABLE memos ADD COLUMN question INTEGER;
ALTER TABLE memos ADD COLUMN asked_at INTEGER;
CREATE INDEX memos_by_question ON memos (question) WHERE question NOT NULL;

-- Bars, and undoing ---------------------------------------------------------------------------------

-- In schema 2, a memo about someone else that moved no chips was of a bar, or of lifting one.
ALTER TABLE memos ADD COLUMN bar INTEGER NOT NULL DEFAULT 0;
UPDATE memos SET bar = 1
WHERE subject NOT NULL AND actor IS NOT subject AND NOT EXISTS (SELECT 1 FROM ledger WHERE memo = memos.id);
CREATE INDEX memos_of_bars ON memos (server, subject) WHERE bar;

-- The imports and resets that can still be undone.
CREATE TABLE replacements (
    id       INTEGER PRIMARY KEY,  -- of the question that was confirmed
    server   INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    alone    INTEGER NOT NULL,     -- whether it was one member's reset
    balances TEXT NOT NULL         -- JSON: what each wallet held, by its id; null for one that was made
) STRICT;

-- Rounds that follow one another in one message ----------------------------------------------------

ALTER TABLE rounds ADD COLUMN follows INTEGER;  -- the first round of the message; NULL in that round itself
CREATE INDEX rounds_by_sitting ON rounds (follows) WHERE follows NOT NULL;
ALTER TABLE pending ADD COLUMN expected TEXT;   -- the wallets that a table keeps a seat for, as a JSON array
