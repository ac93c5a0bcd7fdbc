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
