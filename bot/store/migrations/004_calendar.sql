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
