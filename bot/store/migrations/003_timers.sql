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
